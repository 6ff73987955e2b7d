export * from './cluster';
export * from './command';
export * from './programs';
export * from './scratch';
export * from './waiting';

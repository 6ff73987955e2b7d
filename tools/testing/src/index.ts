export * from './command';
export * from './scratch';
export * from './waiting';

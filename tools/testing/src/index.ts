export * from './chance';
export * from './command';
export * from './runs';
export * from './scratch';
export * from './waiting';

export * from './bus';
export * from './lifecycle';
export * from './mongo/database';
export * from './mongo/mongo-store';
export * from './mongo/registry';
export * from './settings';
export * from './queue-launcher';

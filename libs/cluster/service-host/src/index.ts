export * from './bus';
export * from './lifecycle';
export * from './link';
export * from './registry';
export * from './runner-list';
export * from './task-pool';
export * from './settings';
export { RUNS, SERVICES } from './streams';
export * from './queue-launcher';

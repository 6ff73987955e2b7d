export { CommandWorker } from './command-worker';
export { exportedFunction } from './exported';
export { type FitnessFunction, FunctionWorker } from './function-worker';
export { type Order, Pool } from './pool';
export { spawnTethered } from './tether';
export * from './worker';

export { CommandWorker } from './command-worker';
export { exportedFunction } from './exported-function';
export { type Answer, type FitnessFunction, FunctionWorker } from './function-worker';
export { OneShotWorker } from './one-shot-worker';
export { type Batch, Pool } from './pool';
export { PythonStrategy } from './python-strategy';
export { spawnKilledWithParent } from './kill-with-parent';
export * from './worker';
export * from './results';

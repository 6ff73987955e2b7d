export { embeddedLab, type EmbeddedOptions, localLauncher } from './embedded';
export { StoreLab } from './store-lab';
export { openStrategy } from './strategy-file';
export { scriptsOf, versionOf, workerOf } from './user-code';

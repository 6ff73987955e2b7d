export * from './embedded';
export { GenomeError } from './evaluate';
export * from './lab';
export { type Launcher, LocalLauncher } from './launcher';
export { StoreLab } from './store-lab';

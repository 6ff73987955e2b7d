export { type Launcher } from './driving/launcher';
export * from './embedded';
export { GenomeError } from './evaluate';
export * from './lab';
export { StoreLab } from './store-lab';

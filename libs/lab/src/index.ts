export { type Launcher } from './driving/launcher';
export * from './embedded';
export { GenomeError } from './evaluate';
export * from './lab';
export { StoreLab } from './store-lab';
export type { Descent } from './neutrality/descent';
export type { Lineage } from './neutrality/lineage';
export type { Epoch, Plateaus } from './neutrality/plateaus';
export type { Host } from './host';

export { SelectionPool } from './selection-pool';
export { builtInOf, resolveParams } from './params';
export { createSampler } from './samplers';
export { strategies } from './strategies';
export * from './custom-strategy';

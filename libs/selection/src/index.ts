export { Contest } from './contest';
export { createSampler } from './samplers';
export { strategies } from './strategies';
export * from './own-strategy';

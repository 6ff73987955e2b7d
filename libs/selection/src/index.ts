export { Contest } from './contest';
export { createSampler } from './samplers';
export { WeightError } from './samplers/wheel';
export { strategies } from './strategies';

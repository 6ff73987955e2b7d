export { amend } from './amend';
export { assign, isMap } from './assign';
export { type Fault, faultAt, type Path, refuse, SpecError } from './faults';
export * from './files';
export * from './plan';
export { type Assignments, jsonSchema, type Spec } from './schema';
export type { Setup } from './setup';
export * from './source';
export { nearest, quote, validate } from './validate';

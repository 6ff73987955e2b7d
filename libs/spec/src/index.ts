export { amend } from './amend';
export { assign } from './assign';
export { type Fault, refuse, SpecError } from './faults';
export * from './plan';
export { type Assignments, jsonSchema, type Spec } from './schema';
export * from './source';

export * from './answering';
export * from './batcher';
export * from './channel';
export * from './errors';
export { traceOf } from './observing';
export * from './packing';
export * from './server';
export * from './summaries';
export * from './weighing';

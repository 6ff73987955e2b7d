export * from './batcher';
export * from './channel';
export * from './errors';
export * from './packing';
export * from './remote-lab';
export * from './server';
export * from './summaries';
export * from './weighing';

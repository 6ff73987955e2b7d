export * from './batcher';
export * from './channel';
export * from './errors';
export * from './genomes';
export * from './remote-lab';
export * from './server';
export * from './summaries';
export * from './weighing';

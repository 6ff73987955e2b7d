export * from './errors';
export * from './evaluation';
export * from './front';
export * from './lab';
export * from './neutrality';
export * from './replay';
export * from './story';
export * from './summary';

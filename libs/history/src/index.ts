export { BirthReader } from './birth-reader';
export { type Commit, type Event, type EventKind, FORMAT, sameBytes } from './commit';
export * from './errors';
export { FileStore, type FileStoreOptions } from './file/file-store';
export { History } from './history';
export * from './ids';
export { Recorder } from './recorder';
export { loadSnapshot, takeSnapshot } from './snapshot';
export type * from './store';

export { Batcher } from './batcher';
export { inParts } from './in-parts';
export { retrying } from './retry';
export { tokenCheck } from './token';

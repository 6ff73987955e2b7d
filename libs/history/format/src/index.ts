export { arrivalIn } from './arrivals';
export { BirthReader } from './birth-reader';
export { decodeCheckpoint } from './checkpoint';
export { CommitBuilder, encodePayload } from './commit-builder';
export {
  type Commit,
  conclusionsIn,
  decodeCommit,
  type Event,
  type EventKind,
  firingsIn,
  hasEnded,
  type Improvement,
  improvementsIn,
  isUnderWay,
  sameBytes,
  steeringOf,
} from './commit';
export * from './errors';
export { History } from './history';
export * from './ids';
export * from './labels';
export { doublesIn, RecordedScores } from './recorded-scores';
export { Recorder } from './recorder';
export { lookSpacingAt, meanOfFresh, plainSample, samplesIn } from './sample';
export { archiveAfter, bestIn, loadSnapshot, takeSnapshot } from './snapshot';
export * from './store';

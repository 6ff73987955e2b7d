export { InputError, IsolineError } from '@isoline/core';
export type { Answer, Measurement, Metrics } from '@isoline/external';
export type {
  Champion,
  Evaluation,
  Front,
  FrontPoint,
  Importance,
  LabelChange,
  Lineage,
  Listed,
  Member,
  Moment,
  Plateaus,
  Replay,
  RunEvent,
  Status,
  Story,
  Summary,
  Trial,
  Verdict,
} from '@isoline/lab';
export { outcome } from '@isoline/lab';
export type { Variable } from '@isoline/landscapes';
export type { StrategyInput as Members, WeightFunction } from '@isoline/selection';
export type { Spec } from '@isoline/spec';
export { askTell, type AskTell } from './ask-tell';
export type { Candidate, Encoding, Objectives, Point, Variables } from './candidate';
export { type ClusterLab, type Lab, type LabOptions, openLab, type TokenHolder } from './open-lab';
export {
  optimize,
  type OptimizeOptions,
  type Result,
  RunError,
  type SearchOptions,
} from './optimize';
export { serveStrategy, type StrategyOptions } from './serve-strategy';

export { playThrough } from './births';
export { algorithmIn, upgradeProblem } from './format-1';
export { positionOf } from './moment';
export { engineOf, landscapeOf, localDriverOf, populationOf, readData, timelineOf } from './parts';
export { folding, otherVersionIn, recalling, type ReplayContext, rerunning } from './playback';
export { isSweep, readDesign, readProblem, readState, readWholeState } from './read-state';
export { type Replayed, replayTo, restoreTo } from './replayer';
export {
  evolve,
  foldInto,
  type RunState,
  standingOf,
  type State,
  stateOf,
  type SweepState,
} from './state';

export type { Search } from './algorithm';
export { algorithmOf, algorithms } from './algorithms';
export type { Ticket } from './async/arrival';
export { AsyncSearch } from './async/async-search';
export { DEFAULTS, DEFAULTS_VERSION } from './defaults';
export { ga } from './ga';
export { neighboursIn } from './ga/migration';
export { P3_LIMITS } from './p3';
export {
  isAsync,
  isSameSearch,
  type Condition,
  type Phase,
  type Rule,
  REPLACEMENTS,
  SCHEMES,
  selectionOn,
  selectionsIn,
  type Settings,
  strategyNameOf,
} from './settings';
export { StartPoints } from './start-points';

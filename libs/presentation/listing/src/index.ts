export { differencesAmong, hasColumn } from './differences';
export { type Filter, matches, pathsIn } from './filter';
export { statusOf } from './status';

export * from './engine';
export { LocalDriver } from './local-driver';
export type { Stop, StopReason } from './stop';
export { type Phases, Timeline, type Variant } from './timeline';

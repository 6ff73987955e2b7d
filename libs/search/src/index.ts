export * from './engine';
export { LocalDriver } from './local-driver';
export * from './settings';
export type { Stop, StopReason } from './stop';
export { hasMemory } from './searches';

export * from './families';
export type { Space } from './family';
export { about, optional, share, whole } from './keys';
export * from './analysis';

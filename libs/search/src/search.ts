import type { Settings } from './settings';

/**
 * A search is a state machine over a population and its brood. Whatever else it keeps can be
 * rebuilt from them, so a new search on a replayed population goes on exactly as the old one would.
 */
export interface Search {
  /** Sets what varies the births from now on. `ofStep` is what held when the present step began. */
  configure(settings: Settings, ofStep: Settings): void;
  /** The strategy whose weights the next `propose` needs, if it needs any. */
  awaitedStrategy(): string | undefined;
  /** Puts between 1 and `limit` candidates in the brood, each as its parents and edits. */
  propose(limit: number, weights: Float64Array | undefined): void;
  /** The candidates have their fitness. On return each has its place, and says what it closes. */
  accept(): void;
}

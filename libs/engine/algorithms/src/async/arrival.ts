import type { Point } from '@isoline/core';

/** A point that is out to be evaluated. */
export interface Ticket {
  readonly point: Point;
  /** The parents, by the places that they had then. */
  readonly mother: number;
  readonly father: number;
  /** How many evaluations had been made, and how many points had been proposed since the last of them. */
  readonly proposedAt: number;
  readonly ordinal: number;
}

/** All that timing decides of an asynchronous birth. With the scores, it is enough to make a search's births again. */
export interface Arrival {
  /** How many of the points that were pending at the birth before still are: all, or none if a search without a memory was restored. */
  readonly carried: number;
  /** How many more have been proposed since. */
  readonly proposed: number;
  /** Names the ticket: so many births came between its proposal and this one. */
  readonly age: number;
  readonly ordinal: number;
  /** As JSON, the settings that those proposals had, if a swap has come since. Otherwise empty. */
  readonly settings: string;
  /** A point that an earlier search proposed, before a swap of the algorithm. */
  readonly inherited?: {
    readonly point: number[];
    readonly mother: number;
    readonly father: number;
  };
}

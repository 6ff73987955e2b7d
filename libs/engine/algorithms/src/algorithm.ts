import type { AwaitedStrategy, Conflict, Point, SearchSpace, SearchView } from '@isoline/core';
import type * as z from 'zod/mini';
import type { AsyncOptimizer } from './async/async-optimizer';
import type { Defaults } from './defaults';
import type { Settings } from './settings';

/** How a search came to its population. One that is created after a recovery took over long before. */
export interface Takeover {
  /** How many evaluations had been made. */
  readonly at: number;
  /** What the search gave when the population was as it is now. */
  readonly checkpoint?: unknown;
}

/** All that the rest of Isoline knows of an algorithm. `Own` is the settings that only it reads. */
export interface Algorithm<Own = object, Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  readonly name: string;
  /** Rises whenever the same settings and seed would give other births. */
  readonly version: number;
  /** Its own keys in a spec. */
  readonly schema: Schema;
  /** Whether it asks a selection strategy for weights. */
  readonly usesStrategy: boolean;
  /** Whether its search keeps more than a population holds, so that recovery must take it through births again. */
  readonly hasMemory: boolean;
  /** Whether it is an `Optimizer`. A run that starts with one has room for whole batches, and an archive. */
  readonly asksForPoints?: boolean;
  /** Whether it works on bit strings alone, so that a run that names it codes its variables in bits. */
  readonly needsBits?: boolean;
  /** Whether it can search a problem with several objectives. */
  readonly allowsObjectives?: boolean;
  /** Whether it can breed each island of a population apart. */
  readonly allowsIslands?: boolean;
  /** Whether each step has a child for every member, whatever the batch. */
  readonly stepIsPopulation?: boolean;
  /** Its own settings, with every default filled in. */
  resolve(given: z.infer<Schema>, space: SearchSpace, defaults: Defaults): Own;
  /** The members of a run that starts with it. `population` is the spec's. */
  sizeOf(space: SearchSpace, population: number | undefined): number;
  /** Why it cannot search this space with so many members. */
  validate(space: SearchSpace, settings: Settings & Own, size: number): Iterable<Conflict>;
  create(population: SearchView, settings: Settings & Own, takeover: Takeover): Search<Own>;
  /** What it becomes under `evaluation.async`, if it can do without steps. */
  readonly asyncOptimizer?: AsyncOptimizer<unknown, Own>;
}

export const defineAlgorithm = <Own, Schema extends z.ZodMiniObject>(
  algorithm: Algorithm<Own, Schema>,
): Algorithm<Own, Schema> => algorithm;

/**
 * A state machine over a population and its offspring. Whatever else it keeps follows from the births
 * since it took over, so one that is given the same fitness again goes on exactly as before.
 */
export interface Search<Own = object> {
  /** It has evaluated every genome that there is. */
  readonly isExhausted?: boolean;
  /** Sets what varies the births from now on. `ofStep` is what held when the present step began. */
  configure(settings: Settings & Own, ofStep: Settings & Own): void;
  /** The strategy whose weights the next `propose` needs, if it needs any. */
  awaitedStrategy(): AwaitedStrategy | undefined;
  /** Puts between 1 and `limit` candidates in the offspring, each as its parents and edits; or none, if it now awaits another island's weights. */
  propose(limit: number, weights: Float64Array | undefined): void;
  /** The candidates have their fitness. On return each has its place and says what it closes, and a step that closes has its moves. */
  accept(): void;
  /** The step's children have been born, and have taken their places. */
  closeStep?(): void;
  /** All that it remembers, as plain data that holds until its next call. */
  checkpoint?(): unknown;
  /** Under noise, the point that it takes for the best. */
  recommend?(): Point | undefined;
}

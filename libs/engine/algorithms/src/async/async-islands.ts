import { Island, islandAt, islandRanges, NOBODY, type SearchView } from '@isoline/core';
import { addMigrationIfDue } from '../ga/migration';
import type { MatingView } from '../ga/replacement';
import type { Settings } from '../settings';

/** The part of a population in which a point is bred and takes its place. */
export interface IslandView {
  readonly index: number;
  /** The population's place of the island's member 0. */
  readonly first: number;
  readonly members: MatingView;
}

/** The islands of an asynchronous search. A population without islands is its own only one. */
export class AsyncIslands {
  private readonly islands: readonly Island[];

  constructor(private readonly population: SearchView) {
    const ranges = population.islandCount > 1 ? islandRanges(population) : [];
    this.islands = ranges.map((range) => new Island(population, ...range));
  }

  /** The island whose turn it is after so many points, as it is now. */
  inTurn(points: number): IslandView {
    const index = points % this.population.islandCount;
    const island = this.islands.at(index);
    island?.refresh();
    return { index, first: island?.first ?? 0, members: island ?? this.population };
  }

  /** Where the next birth belongs: on its mother's island. Founders that come too late for an empty place go to the islands in turn. */
  ofChild(mother: number): IslandView {
    const { population } = this;
    return this.inTurn(
      mother === NOBODY ? population.evaluations : (islandAt(population, mother).island ?? 0),
    );
  }

  /** The generation's last child has its place, and is about to be born. */
  closeGeneration({ islands: settings }: Settings): void {
    if (settings) addMigrationIfDue(this.population, this.islands, settings);
  }
}

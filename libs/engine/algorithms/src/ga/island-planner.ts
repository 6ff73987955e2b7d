import { type AwaitedStrategy, Island, islandRanges, NOBODY, type SearchView } from '@isoline/core';
import { selectionOn, type Settings } from '../settings';
import { MatingPlanner, type Planner } from './mating-planner';
import { addMigrationIfDue } from './migration';

/**
 * Plans a step that has children on every island. Each island in turn is weighed and planned as a
 * population of its own, and its children follow those of the island before.
 */
export class IslandPlanner implements Planner {
  readonly mothers: Int32Array;
  readonly fathers: Int32Array;
  endsGeneration = true;

  private readonly islands: readonly Island[];
  private readonly planners: readonly MatingPlanner[];
  private readonly strategies: readonly AwaitedStrategy[];
  /** The island whose weights are awaited. */
  private next = 0;
  /** Of the islands before it. */
  private children = 0;

  constructor(
    private readonly population: SearchView,
    readonly settings: Settings,
  ) {
    this.mothers = new Int32Array(population.size);
    this.fathers = new Int32Array(population.size);
    this.islands = islandRanges(population).map((range) => new Island(population, ...range));
    this.planners = this.islands.map(
      (members, island) =>
        new MatingPlanner(members, {
          ...settings,
          selection: selectionOn(settings, island),
        }),
    );
    this.strategies = this.islands.map((members, island) => {
      const { strategy, params } = selectionOn(settings, island);
      return { strategy, params, members };
    });
  }

  awaitedStrategy(): AwaitedStrategy {
    this.islands[this.next].refresh();
    return this.strategies[this.next];
  }

  planStep(weights: Float64Array, position: number, born: number): number {
    const { islands, mothers, fathers, next, children } = this;
    const { places } = this.population.offspring;
    const island = islands[next];
    const planner = this.planners[next];
    // Islands differ in size by 1 at most, so up to a generation's last step they have had equal shares of it.
    const own = planner.planStep(weights, position + children, (born / islands.length) | 0);
    island.expectReplacement(own === 1 ? island.offspring.places[0] : NOBODY);
    for (let child = 0; child < own; child++) {
      mothers[children + child] = island.first + planner.mothers[child];
      fathers[children + child] = island.first + planner.fathers[child];
      places[children + child] = island.first + island.offspring.places[child];
    }
    this.endsGeneration = planner.endsGeneration && (next === 0 || this.endsGeneration);

    const isLast = next === islands.length - 1;
    this.next = isLast ? 0 : next + 1;
    this.children = isLast ? 0 : children + own;
    return isLast ? children + own : 0;
  }

  closeGeneration({ islands: settings }: Settings): void {
    addMigrationIfDue(this.population, this.islands, settings!);
  }
}

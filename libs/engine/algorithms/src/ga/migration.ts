import { type Island, NOBODY, type SearchView } from '@isoline/core';
import type { IslandSettings } from '../settings';
import { ascending } from './replacement';

/** How many islands send migrants to each. Island i sends to that many after it, round the ring. */
export const neighboursIn = ({
  topology,
  count,
}: Pick<IslandSettings, 'topology' | 'count'>): number => (topology === 'ring' ? 1 : count - 1);

/**
 * Closes every `every`-th generation with a migration (Cantú-Paz 2001): copies of each island's best replace
 * the worst of its neighbours. Both are judged as the islands will be once the step's children are in place.
 */
export function addMigrationIfDue(
  population: SearchView,
  islands: readonly Island[],
  settings: IslandSettings,
): void {
  const { every, migrants, count } = settings;
  if (!population.isFounded || (population.generation + 1) % every !== 0) return;
  for (const island of islands) island.expectReplacement(NOBODY);
  const { moves } = population.offspring;
  const neighbours = neighboursIn(settings);
  const worstFirst = rankingsAfterStep(population, islands);
  // The worst migrant goes first and takes the worst place, so none is replaced before it has left.
  for (let migrant = 0; migrant < migrants; migrant++)
    worstFirst.forEach((source, island) => {
      for (let hop = 0; hop < neighbours; hop++)
        moves.copyMember(
          source[source.length - migrants + migrant],
          worstFirst[(island + 1 + hop) % count][migrant * neighbours + hop],
        );
    });
}

/** Each island's places, from its worst member to its best. Among equals the younger is the better, as for elites. */
function rankingsAfterStep(population: SearchView, islands: readonly Island[]): Int32Array[] {
  const { offspring, stepStart, size } = population;
  const childAt = new Int32Array(size).fill(NOBODY);
  const bornAt = population.bornAt.slice();
  for (let child = 0; child < offspring.to; child++) {
    if (offspring.places[child] === NOBODY) continue;
    childAt[offspring.places[child]] = child;
    bornAt[offspring.places[child]] = stepStart + child + 1;
  }
  const order = new Float64Array(size);
  return islands.map((island) => {
    order.set(island.orderAfter(childAt), island.first);
    return island.rows.map((_, member) => island.first + member).sort(ascending(order, bornAt));
  });
}

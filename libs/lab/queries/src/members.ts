import { selectionOn } from '@isoline/algorithms';
import { FAILED, islandAt, islandOfChild, type Score } from '@isoline/core';
import type { Member, Replay } from '@isoline/lab';
import { genomeOf } from '@isoline/landscapes';
import type { Replayed } from '@isoline/replay';
import { feasibilityIn, measuredIn } from './champions';

/** In mid-generation the population is the last complete one. Before there is one, it is the founders so far. */
export function replayOf({ population, timeline, state: { setup } }: Replayed): Replay {
  const { settings } = timeline.present;
  const { algorithm, selection, islands } = settings;
  const { genomes, rows, childRows, bornAt, evaluations, waiting, isFounded } = population;
  const memberOf = (row: number, score: Score, born: number): Member => ({
    ...genomeOf(setup.problem, genomes.toText(row)),
    ...measuredIn(population, score),
    bornAt: born,
    ...(score.merit !== FAILED && feasibilityIn(score.constraints)),
  });
  const placed = [...rows.keys()].filter((place) => bornAt[place] > 0);
  const founders = Array.from({ length: isFounded ? 0 : waiting }, (_, child) => ({
    ...memberOf(childRows[child], population.childScore(child), evaluations - waiting + child + 1),
    ...islandOfChild(population, child),
  }));
  return {
    evaluations,
    generation: isFounded ? population.generation : null,
    algorithm,
    selection,
    ...(islands && {
      islands: Array.from({ length: islands.count }, (_, island) => selectionOn(settings, island)),
    }),
    helixAge: population.helixAge() ?? null,
    population: placed
      .map((place) => ({
        ...memberOf(rows[place], population.memberScore(place), bornAt[place]),
        ...islandAt(population, place),
      }))
      .concat(founders),
  };
}

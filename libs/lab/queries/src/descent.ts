import { compareScores, distanceOf, islandOfChild, NOBODY, type Population } from '@isoline/core';
import type { Descent } from '@isoline/lab';
import { measuredIn } from './champions';
import type { FormerMembers } from './former-members';

const CHANGES = ['better', 'neutral', 'worse'] as const;

/** Of a child that is about to be admitted. Between parents that are equally near, the mother is taken. */
export function descentOf(
  population: Population,
  child: number,
  former: FormerMembers<unknown>,
): Descent & { parent: number } {
  const { genomes, rows, childRows, offspring, evaluations } = population;
  const [mother, father] = [offspring.mothers[child], offspring.fathers[child]];
  const score = population.childScore(child);
  const distanceTo = (place: number): number => {
    const gone = former.at(place);
    // An asynchronous step has one child, so the next one's row is free.
    if (gone) genomes.fromBytes(childRows[1], gone.genome);
    return distanceOf(genomes, childRows[child], gone ? childRows[1] : rows[place]);
  };
  const toMother = mother === NOBODY ? 0 : distanceTo(mother);
  const toFather = father === NOBODY || toMother === 0 ? Infinity : distanceTo(father);
  const parent = toFather < toMother ? father : mother;
  return {
    evaluation: evaluations + 1,
    ...measuredIn(population, score),
    change:
      parent === NOBODY
        ? 'founder'
        : CHANGES[
            1 + compareScores(score, former.at(parent)?.score ?? population.memberScore(parent))
          ],
    distance: Math.min(toMother, toFather),
    isCrossed: father !== NOBODY,
    ...islandOfChild(population, child),
    parent,
  };
}

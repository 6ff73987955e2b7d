import {
  compareScores,
  distanceOf,
  FAILED,
  islandOfChild,
  NOBODY,
  type Population,
} from '@isoline/core';
import type { Descent } from '@isoline/lab';

const CHANGES = ['better', 'neutral', 'worse'] as const;

/** Of a child that is about to be admitted. Between parents that are equally near, the mother is taken. */
export function descentOf(population: Population, child: number): Descent & { parent: number } {
  const { genomes, rows, childRows, offspring, evaluations } = population;
  const [mother, father] = [offspring.mothers[child], offspring.fathers[child]];
  const score = population.childScore(child);
  const toMother = mother === NOBODY ? 0 : distanceOf(genomes, childRows[child], rows[mother]);
  const toFather =
    father === NOBODY || toMother === 0
      ? Infinity
      : distanceOf(genomes, childRows[child], rows[father]);
  const parent = toFather < toMother ? father : mother;
  return {
    evaluation: evaluations + 1,
    fitness: score.merit === FAILED ? null : offspring.fitness[child],
    change:
      parent === NOBODY
        ? 'founder'
        : CHANGES[1 + compareScores(score, population.memberScore(parent))],
    distance: Math.min(toMother, toFather),
    isCrossed: father !== NOBODY,
    ...islandOfChild(population, child),
    parent,
  };
}

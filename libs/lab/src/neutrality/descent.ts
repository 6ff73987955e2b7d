import { distanceOf, FAILED, NOBODY, type Population } from '@isoline/core';

/** A birth beside the parent that it is nearer to. */
export interface Descent {
  readonly evaluation: number;
  /** Null where the evaluation failed. */
  readonly fitness: number | null;
  readonly change: 'founder' | 'neutral' | 'better' | 'worse';
  /** To that parent. For bit strings, in bits. */
  readonly distance: number;
  readonly isCrossed: boolean;
}

/** Of a child that is about to be admitted. Between parents that are equally near, the mother is taken. */
export function descentOf(
  { genomes, rows, nursery, brood, merit, sign, evaluations }: Population,
  child: number,
): Descent & { parent: number } {
  const [mother, father] = [brood.mothers[child], brood.fathers[child]];
  const own = sign * brood.fitness[child];
  const toMother = mother === NOBODY ? 0 : distanceOf(genomes, nursery[child], rows[mother]);
  const toFather =
    father === NOBODY || toMother === 0
      ? Infinity
      : distanceOf(genomes, nursery[child], rows[father]);
  const parent = toFather < toMother ? father : mother;
  return {
    evaluation: evaluations + 1,
    fitness: own === FAILED ? null : brood.fitness[child],
    change:
      parent === NOBODY
        ? 'founder'
        : own === merit[parent]
          ? 'neutral'
          : own > merit[parent]
            ? 'better'
            : 'worse',
    distance: Math.min(toMother, toFather),
    isCrossed: father !== NOBODY,
    parent,
  };
}

import { asPoints, NOBODY } from '@isoline/core';
import type { AsyncOptimizer } from '../async/async-optimizer';
import { bestPlace, challenge } from '../async/places';

/** Each child is one flip from the individual as it was then, and stays if it is no worse than the individual as it is now. */
export const asyncNetcrawler: AsyncOptimizer<undefined> = {
  start: () => undefined,

  ask(_, { population, domain, random }) {
    if (!population.isFounded) return { point: domain.sample(random), mother: NOBODY };
    const mother = bestPlace(population);
    const point = asPoints(population.genomes).read(population.rows[mother]);
    point[random.below(domain.size)] ^= 1;
    return { point, mother };
  },

  placeOf: (_, _asked, score, { population }) =>
    challenge(population, bestPlace(population), score),
};

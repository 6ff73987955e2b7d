import { FAILED, ParetoSorter, type Strategy } from '@isoline/core';
import * as z from 'zod/mini';

/**
 * Schmidt and Lipson (2010), "Age-fitness Pareto optimization": a member is outdone only by one that is at least
 * as fit and as young. The first front weighs most, and the last weighs 1. Their age is that of the oldest ancestor,
 * and they add a random founder in each generation. A strategy adds nobody, so here it is the member's own.
 */
export const ageFitness: Strategy = {
  name: 'age-fitness',
  defaults: { threshold: 'none', sampler: 'tournament' },
  needsAges: true,
  schema: z.strictObject({}),
  weigh({ size, merit, bornAt }) {
    const objectives = new Float64Array(2 * size);
    for (let member = 0; member < size; member++) {
      objectives[2 * member] = merit[member];
      objectives[2 * member + 1] = bornAt[member];
    }
    const sorter = new ParetoSorter(size, 2);
    sorter.sort(
      objectives,
      merit.map((own) => (own === FAILED ? Infinity : 0)),
    );
    return merit.map((_, member) => sorter.frontCount - sorter.fronts[member]);
  },
};

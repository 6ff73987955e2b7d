import { optional, share } from '@isoline/core';
import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncDe } from './async-de';
import { deOptimizer, type DeSettings, MIN_POPULATION, MUTATIONS } from './differential-evolution';

/** Of members × coordinates. The members, the archive and the trials take 32 bytes for each. */
const MAX_VALUES = 0x100_0000;

const settings = z.strictObject({
  mutation: optional(
    'Where a mutant starts: from its target towards one of the best, or from a random member. Default: current-to-pbest.',
    z.enum(MUTATIONS),
  ),
  f: optional(
    'F, the weight of a difference. Left out, it adapts itself.',
    z.number().check(z.gt(0), z.lte(2)),
  ),
  cr: optional(
    "CR, the chance that a variable is the mutant's. Left out, it adapts itself.",
    share(),
  ),
});

export const differentialEvolution = defineOptimizer({
  name: 'de',
  version: 1,
  stepIsPopulation: true,
  schema: z.object({ de: optional('The settings of de.', settings) }),
  resolve: ({ de }): DeSettings => ({
    de: { ...de, mutation: de?.mutation ?? 'current-to-pbest' },
  }),
  sizeOf: (domain, population) => population ?? Math.max(20, Math.min(100, 4 * domain.size)),
  *validate(domain, _settings, size) {
    const limit = Math.floor(MAX_VALUES / domain.size);
    if (domain.permutations.length > 0)
      yield { path: ['algorithm'], complaint: 'is de, which cannot search a permutation.' };
    if (size < MIN_POPULATION || size > limit)
      yield {
        path: ['algorithm'],
        complaint: `is de, which needs a population of ${MIN_POPULATION} to ${limit} here, and this run has ${size}.`,
      };
  },
  optimizer: deOptimizer,
  asyncOptimizer: asyncDe,
});

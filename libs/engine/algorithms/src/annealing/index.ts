import { optional, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncAnnealing } from './async-annealing';
import { type AnnealingSettings, simulatedAnnealing } from './simulated-annealing';

const EVALUATIONS_PER_COORDINATE = 100;

const settings = z.strictObject({
  evaluations: optional(
    `The length of the first cooling. Each later one is twice as long as the last. Default: ${EVALUATIONS_PER_COORDINATE} for each variable or item.`,
    whole(1),
  ),
});

export const annealing = defineOptimizer({
  name: 'annealing',
  version: 1,
  schema: z.object({ annealing: optional('The settings of annealing.', settings) }),
  resolve: (given, { size }): AnnealingSettings => ({
    annealing: { evaluations: given.annealing?.evaluations ?? EVALUATIONS_PER_COORDINATE * size },
  }),
  sizeOf: (_domain, population = 10) => population,
  validate: () => [],
  optimizer: simulatedAnnealing,
  asyncOptimizer: asyncAnnealing,
});

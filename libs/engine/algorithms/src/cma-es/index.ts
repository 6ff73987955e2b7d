import { optional, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncCmaEs } from './async-cma-es';
import { axesOf } from './axes';
import { cmaOptimizer, type CmaSettings } from './cma-es';
import { MAX_GENERATION_VALUES, MAX_LAMBDA, MIN_LAMBDA } from './parameters';

/** Past so many numbers, correlations take longer to learn than most runs last. */
const MAX_CORRELATED_BY_DEFAULT = 100;
/** Their update takes the cube of this in operations, about a second, and cannot be interrupted. */
const MAX_CORRELATED = 1000;
/** Finding a model's optimum takes the cube of this, many times over, in every generation. */
const MAX_MODELLED = 100;

const settings = z.strictObject({
  model: optional(
    `Whether a quadratic model spares evaluations where it predicts well. It is not used under noise. Default: true, up to ${MAX_MODELLED} variables.`,
    z.boolean(),
  ),
  diagonal: optional(
    `Whether to learn each number's variance and no correlations. Default: true above ${MAX_CORRELATED_BY_DEFAULT} numbers.`,
    z.boolean(),
  ),
  lambda: optional(
    'The points of a generation, before any restart. Default: 4 + 3 ln n, twice that with the model, and four times under noise.',
    whole(MIN_LAMBDA, MAX_LAMBDA),
  ),
});

export const cmaEs = defineOptimizer({
  name: 'cma-es',
  version: 1,
  schema: z.object({ cma: optional('The settings of cma-es.', settings) }),
  resolve: ({ cma }, domain): CmaSettings => ({
    cma: {
      model: cma?.model ?? domain.size <= MAX_MODELLED,
      diagonal: cma?.diagonal ?? axesOf(domain).numbers.length > MAX_CORRELATED_BY_DEFAULT,
      ...(cma?.lambda && { lambda: cma.lambda }),
    },
  }),
  sizeOf: (_domain, population = 10) => population,
  *validate(domain, { cma, batch }) {
    const numbers = axesOf(domain).numbers.length;
    if (domain.permutations.length > 0)
      yield { path: ['algorithm'], complaint: 'is cma-es, which cannot search a permutation.' };
    if (cma.model && numbers > MAX_MODELLED)
      yield {
        path: ['cma', 'model'],
        complaint: `must be false with more than ${MAX_MODELLED} numbers, and there are ${numbers}.`,
      };
    if (!cma.diagonal && numbers > MAX_CORRELATED)
      yield {
        path: ['cma', 'diagonal'],
        complaint: `must be true with more than ${MAX_CORRELATED} numbers, and there are ${numbers}.`,
      };
    const limit = Math.floor(MAX_GENERATION_VALUES / domain.size);
    for (const [path, count] of [
      [['cma', 'lambda'], cma.lambda ?? 0],
      [['batch'], batch],
    ] as const)
      if (count > limit)
        yield {
          path: [...path],
          complaint: `must be at most ${limit} for cma-es on ${domain.size} variables, and is ${count}.`,
        };
  },
  optimizer: cmaOptimizer,
  asyncOptimizer: asyncCmaEs,
});

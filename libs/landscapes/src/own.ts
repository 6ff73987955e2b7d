import { bits } from '@isoline/core';
import * as z from 'zod/mini';
import { defineFamily } from './family';
import { about, bitStringKeys, optional } from './keys';

export const service = defineFamily({
  schema: about(
    'An evaluator that the operator of a cluster has registered.',
    z.strictObject({
      kind: z.literal('service'),
      name: about(
        'The name that it is registered under.',
        z.string().check(z.minLength(1), z.maxLength(63)),
      ),
      ...bitStringKeys,
      direction: optional('Default: maximize.', z.enum(['maximize', 'minimize'])),
    }),
  ),
  space: ({ n, direction = 'maximize' }) => ({ encoding: bits(n), loci: n, direction }),
});

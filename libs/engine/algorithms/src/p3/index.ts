import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncP3 } from './async-p3';
import { populationPyramid } from './population-pyramid';

export const P3_LIMITS = {
  /** A linkage tree takes the square of this in time and in memory: about a tenth of a second, and 16 MB. */
  loci: 2048,
  /** A lap of the climb tries every value of every locus. */
  values: 64,
};

export const p3 = defineOptimizer({
  name: 'p3',
  version: 1,
  schema: z.object({}),
  resolve: () => ({}),
  sizeOf: (_domain, population = 10) => population,
  *validate({ coordinates, size }) {
    const isDiscrete = coordinates.every(
      ({ kind, min, max }) =>
        (kind === 'choice' || kind === 'integer') && max - min < P3_LIMITS.values,
    );
    if (!isDiscrete)
      yield {
        path: ['algorithm'],
        complaint: `is p3, which searches only bits, and choices or integers of up to ${P3_LIMITS.values} values.`,
      };
    else if (size > P3_LIMITS.loci)
      yield {
        path: ['algorithm'],
        complaint: `is p3, which searches at most ${P3_LIMITS.loci} bits or variables, and there are ${size}.`,
      };
  },
  optimizer: populationPyramid,
  asyncOptimizer: asyncP3,
});

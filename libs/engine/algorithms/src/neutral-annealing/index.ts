import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncWalker, walker } from './walker';

/**
 * This project's own. It flips one locus at a time and takes small losses, as annealing does, but it
 * passes over flips that it knows to be dear, and each flip also sets the neutral loci at random. So
 * one evaluation both tests a locus and samples the plateau.
 */
export const neutralAnnealing = defineOptimizer({
  name: 'neutral-annealing',
  version: 1,
  schema: z.object({}),
  resolve: () => ({}),
  sizeOf: (_domain, population = 10) => population,
  *validate({ coordinates }, { noisy }) {
    if (
      coordinates.some(({ kind, min, max }) => kind === 'real' || kind === 'item' || max > min + 1)
    )
      yield {
        path: ['algorithm'],
        complaint: 'is neutral-annealing, which searches only bits and variables of two values.',
      };
    if (noisy)
      yield {
        path: ['noisy'],
        complaint: 'is true, and neutral-annealing needs equal fitness to mean a neutral flip.',
      };
  },
  optimizer: walker,
  asyncOptimizer: asyncWalker,
});

import type { Strategy } from '@isoline/core';
import * as z from 'zod/mini';
import { lexicaseWeights, limitsOfCases, samplesKey } from '../case-filter';

/**
 * Helmuth, Spector and Matheson (2015), "Solving uncompromising problems with lexicase selection": take the
 * cases in random order, and on each keep only the best of those still in. A member weighs its chance to be chosen.
 */
export const lexicase: Strategy<{ samples?: number }> = {
  name: 'lexicase',
  defaults: { threshold: 'none', sampler: 'roulette' },
  needsAges: true,
  needsCases: true,
  schema: z.strictObject(samplesKey),
  validate: (space, size, { samples }) => limitsOfCases('lexicase', space, size, samples),
  weigh: (members, { samples }, problem) => lexicaseWeights(members, problem, () => 0, samples),
};

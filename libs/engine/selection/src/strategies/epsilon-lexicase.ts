import { finite, type Strategy } from '@isoline/core';
import * as z from 'zod/mini';
import { lexicaseWeights, limitsOfCases, samplesKey } from '../case-filter';

/**
 * La Cava, Helmuth, Spector and Moore (2019), "A probabilistic and multi-objective analysis of lexicase selection
 * and ε-lexicase selection", in their semi-dynamic form: as lexicase, but all stay who are within ε of the best
 * still in. Unless it is given, a case's ε is the median absolute deviation of all the members' scores on it.
 */
export const epsilonLexicase: Strategy<{ samples?: number; epsilon?: number }> = {
  name: 'epsilon-lexicase',
  defaults: { threshold: 'none', sampler: 'roulette' },
  needsAges: true,
  needsCases: true,
  schema: z.strictObject({ ...samplesKey, epsilon: z.optional(z.number().check(z.gte(0))) }),
  validate: (space, size, { samples }) => limitsOfCases('epsilon-lexicase', space, size, samples),
  weigh: (members, { samples, epsilon }, problem) =>
    lexicaseWeights(members, problem, (scores) => epsilon ?? medianDeviationOf(scores), samples),
};

function medianDeviationOf(scores: Float64Array): number {
  // On most cases most members agree, and then nothing need be sorted.
  let agreeing = 0;
  for (let at = 0; at < scores.length; at++) agreeing += +(scores[at] === scores[0]);
  if (2 * agreeing > scores.length) return 0;
  const median = medianOf(scores);
  return medianOf(scores.map((score) => Math.abs(finite(score - median))));
}

function medianOf(values: Float64Array): number {
  const sorted = values.toSorted();
  return sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2;
}

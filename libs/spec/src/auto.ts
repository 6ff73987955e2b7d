import { algorithms, neighboursIn, P3_LIMITS } from '@isoline/algorithms';
import type { Spec } from '@isoline/contracts';
import { type Domain, domainOf } from '@isoline/core';
import { isBits } from '@isoline/encodings';
import type { Space } from '@isoline/landscapes';
import type { Assignments } from './schema';

/** Past these, cma-es does as well as gp in a small part of the time. Noise slows cma-es the more. */
const GP_LIMITS = { evaluations: 200, noisyEvaluations: 300, variables: 100 };
/** A lap tries every other value of every locus. In fewer, p3 meets too few local optima to learn from. */
const MIN_P3_LAPS = 10;
/** So large a budget says that evaluations are cheap, and then a batch saves more time than it wastes. */
const MIN_CHEAP_EVALUATIONS = 25_000;

const SCOUT = { algorithm: 'scout', batch: 8, patches: true };
const GA_KEYS = Object.keys(algorithms.get('ga')!.schema.shape);
const MIN_GA_POPULATION = 32;
const MIN_ISLAND_SIZE = 8;
const FIRST_SAMPLE = { min: 10, max: 100 };

/** What `algorithm: auto` stands for, by dotted path. It is worked out once, at the start, and stored in the spec. */
export function chooseAlgorithm(spec: Spec, space: Space): Assignments {
  const { noisy, stop } = spec;
  const domain = domainOf(space.encoding);
  if (!domain) return { algorithm: 'ga' };
  // Any other algorithm would ignore these keys.
  if (GA_KEYS.some((key) => Object.hasOwn(spec, key)))
    return space.objectives ? paretoGa(spec) : generationalGa(spec);
  const budget = stop?.evaluations ?? Infinity;
  if (space.objectives) return chebyshev(spec, budget);
  if (domain.permutations.length > 0)
    return {
      algorithm: 'annealing',
      ...(budget < Infinity && { 'annealing.evaluations': budget }),
    };

  const forBits = noisy || space.constraints ? generationalGa(spec) : SCOUT;
  // Only scout knows which bits make up a Gray-coded variable.
  if (space.fields) return forBits;
  const gpBudget = noisy ? GP_LIMITS.noisyEvaluations : GP_LIMITS.evaluations;
  if (budget <= gpBudget && domain.size <= GP_LIMITS.variables) return { algorithm: 'gp' };

  if (!noisy && suitsP3(domain, budget))
    return { algorithm: 'p3', ...(budget >= MIN_CHEAP_EVALUATIONS && { batch: 8 }) };
  return isBits(space.encoding) ? forBits : { algorithm: 'cma-es' };
}

/** Each generation is evaluated afresh, with no elites unless they are asked for, so a lucky draw counts once. */
const generationalGa = (spec: Spec): Assignments => ({
  algorithm: 'ga',
  scheme: 'generational',
  population: gaPopulation(spec),
  'crossover.kind': 'uniform',
});

/** Its population is its first sample, which grows with the root of the budget. */
function chebyshev({ start = [] }: Spec, budget: number): Assignments {
  const sample = Math.min(FIRST_SAMPLE.max, Math.round(Math.sqrt(budget)));
  return {
    algorithm: 'chebyshev',
    population: Math.max(FIRST_SAMPLE.min, sample, start.length),
    ...(budget >= MIN_CHEAP_EVALUATIONS && { batch: 8 }),
  };
}

/** Each child replaces the most crowded member of the last front. */
const paretoGa = (spec: Spec): Assignments => ({
  algorithm: 'ga',
  'selection.strategy': 'pareto',
  replacement: 'worst',
  population: gaPopulation(spec, spec.batch),
});

/** With room for the start points, and on each island for twice its elites, its batch and its migrants. */
function gaPopulation({ start = [], elites = 0, islands }: Spec, batch = 1): number {
  const { count = 1, topology = 'ring', migrants = 1 } = islands ?? {};
  const arrivals = migrants * neighboursIn({ count, topology });
  const island = Math.max(MIN_ISLAND_SIZE, 2 * elites, 2 * batch, 2 * arrivals);
  return Math.max(MIN_GA_POPULATION, start.length, count * island);
}

/** It takes no heed of order, so the only integers that suit it are those with two values. */
function suitsP3({ coordinates, size }: Domain, budget: number): boolean {
  const isUnordered = coordinates.every(({ kind, min, max }) =>
    kind === 'choice' ? max - min < P3_LIMITS.values : kind === 'integer' && max - min <= 1,
  );
  const lap = coordinates.reduce((sum, { min, max }) => sum + max - min, 0);
  return isUnordered && size <= P3_LIMITS.loci && budget >= MIN_P3_LAPS * lap;
}

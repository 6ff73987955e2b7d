import * as z from 'zod/mini';
import { defineAlgorithm } from '../algorithm';
import { gaSchema } from '../ga/schema';
import { conflictsOfVariation, resolveVariation } from '../ga/variation';
import { asyncNsga2 } from './async-nsga2';
import { Nsga2 } from './nsga2';

const CROSSOVER_RATE = 0.9;

/** NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002). It varies its children as the GA does. */
export const nsga2 = defineAlgorithm({
  name: 'nsga2',
  version: 1,
  schema: z.pick(gaSchema, { crossover: true, mutation: true }),
  usesStrategy: false,
  hasMemory: false,
  allowsObjectives: true,
  stepIsPopulation: true,
  resolve: (given, space) => resolveVariation(given, space, CROSSOVER_RATE),
  sizeOf: (_space, population = 100) => population,
  *validate(space, settings, size) {
    yield* conflictsOfVariation(space, settings);
    if (size < 2)
      yield {
        path: ['algorithm'],
        complaint: 'is nsga2, which needs a population of at least 2, and this run has 1.',
      };
  },
  create: (population, settings) => new Nsga2(population, settings),
  asyncOptimizer: asyncNsga2,
});

import { type Conflict, log } from '@isoline/core';
import { builtInOf } from '@isoline/selection';
import { defineAlgorithm } from '../algorithm';
import type { GaSettings, Settings } from '../settings';
import { asyncGa } from './async-ga';
import { GeneticAlgorithm } from './genetic-algorithm';
import { gaSchema } from './schema';
import { resolveSelections } from './selection-settings';
import { conflictsOfVariation, resolveVariation } from './variation';

/** Of the members that tournaments draw in one step. A step cannot be interrupted, and so many take about a second. */
const MAX_DRAWS = 50_000_000;

/** The genetic algorithm: a strategy weighs the members, and a scheme says whom their children replace. */
export const ga = defineAlgorithm({
  name: 'ga',
  version: 1,
  schema: gaSchema,
  usesStrategy: true,
  hasMemory: false,
  allowsObjectives: true,
  allowsIslands: true,
  resolve(given, space, { customSampler }): GaSettings {
    const { defaults: own = {} } = space;
    const { scheme = own.scheme ?? 'steady-state', elites = own.elites ?? 0 } = given;
    return {
      scheme,
      replacement: given.replacement ?? 'tournament',
      elites,
      ...resolveSelections(given, own.strategy ?? 'fitness', customSampler),
      ...resolveVariation(given, space, 1),
      ...(own.operators && { operators: { ...own.operators, ...given.operators } }),
    };
  },
  sizeOf: ({ defaults }, population) => population ?? defaults?.population ?? 100,
  *validate(space, settings, size) {
    const { selection } = settings;
    yield* builtInOf(selection)?.validate?.(space, size, selection.params ?? {}) ?? [];
    yield* conflictsOfVariation(space, settings);
    yield* conflictsOf(settings, size);
  },
  create: (population, settings) => new GeneticAlgorithm(population, settings),
  asyncOptimizer: asyncGa,
});

function* conflictsOf(settings: Settings, size: number): Generator<Conflict, void, void> {
  const { scheme, elites, batch, selection, operators } = settings;
  if (size === 1)
    return yield {
      path: ['algorithm'],
      complaint: 'cannot become ga: the run started with one individual, and has no population.',
    };
  const tooMany = (path: string[], bound: string, count: number): Conflict => ({
    path,
    complaint: `must be ${bound} ${settings.islands ? 'the smallest island' : 'the population'} (${size}), and is ${count}.`,
  });
  if (scheme === 'generational' && elites >= size) yield tooMany(['elites'], 'less than', elites);
  if (scheme === 'steady-state' && batch >= size) yield tooMany(['batch'], 'less than', batch);
  if (scheme !== 'paired' && selection.sampler === 'tournament') {
    const { tournamentSize } = selection;
    const path = ['selection', 'tournamentSize'];
    const tournaments = 2 * (scheme === 'generational' ? size - elites : batch);
    // Entrants are distinct, so the last ones of a large tournament are drawn many times over.
    const draws = tournaments * size * log((size + 0.5) / (size + 0.5 - tournamentSize));
    if (tournamentSize > size) yield tooMany(path, 'at most', tournamentSize);
    else if (draws > MAX_DRAWS)
      yield {
        path,
        complaint: `is too large: ${tournaments} tournaments of ${tournamentSize} in each step take over ${MAX_DRAWS} draws, which is the limit. To breed only from the best, set selection.threshold: 1.`,
      };
  }
  if (operators && operators.onePoint + operators.twoPoint + operators.transfer > 1 + 1e-9)
    yield {
      path: ['operators'],
      complaint: 'has chances of onePoint, twoPoint and transfer that add up to more than 1.',
    };
}

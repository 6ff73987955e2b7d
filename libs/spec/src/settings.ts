import type { Strategy } from '@isoline/core';
import { spaceOf } from '@isoline/landscapes';
import type { Settings, Stop } from '@isoline/search';
import { strategies } from '@isoline/selection';
import { type Fault, faultAt, SpecError } from './faults';
import type { GivenSettings, Spec } from './schema';
import type { Setup } from './setup';

const DEFAULT_EVALUATIONS = 100_000;
/** For a strategy that is not built in. A tournament takes any finite weights. */
const OUTSIDE_DEFAULTS: Strategy['defaults'] = { threshold: 'none', sampler: 'tournament' };

/** Defaults are worked out anew for each phase, from the keys that the user has set by then. */
export function settingsOf(given: GivenSettings & { seed: number }, setup: Setup): Settings {
  const { loci, defaults: own = {} } = spaceOf(setup.problem);
  const { algorithm = 'ga', seed, replacement = 'tournament', batch = 1 } = given;
  const { scheme = own.scheme ?? 'steady-state', elites = own.elites ?? 0 } = given;
  const { strategy = own.strategy ?? 'fitness', tournamentSize = 2 } = given.selection ?? {};
  const defaults = strategies.get(strategy)?.defaults ?? OUTSIDE_DEFAULTS;
  const { threshold = defaults.threshold, sampler = defaults.sampler } = given.selection ?? {};
  const { kind = 'one-point', rate = 1 } = given.crossover ?? {};
  const { perBit = 1 / loci } = given.mutation ?? {};
  const settings = {
    ...{ algorithm, seed, scheme, replacement, elites, batch },
    selection: { strategy, threshold, sampler, tournamentSize },
    crossover: { kind, rate },
    mutation: { perBit },
    ...(own.operators && { operators: { ...own.operators, ...given.operators } }),
  };
  const faults = [...misfits(settings, setup)];
  if (faults.length > 0) throw new SpecError(faults);
  return settings;
}

function* misfits(settings: Settings, { population }: Setup): Generator<Fault> {
  const { scheme, elites, batch, selection, operators } = settings;
  const tooMany = (path: string[], bound: string, count: number): Fault =>
    faultAt(path, `must be ${bound} the population (${population}), and is ${count}.`);
  if (scheme === 'generational' && elites >= population)
    yield tooMany(['elites'], 'less than', elites);
  if (scheme === 'steady-state' && batch >= population)
    yield tooMany(['batch'], 'less than', batch);
  if (
    scheme !== 'paired' &&
    selection.sampler === 'tournament' &&
    selection.tournamentSize > population
  )
    yield tooMany(['selection', 'tournamentSize'], 'at most', selection.tournamentSize);
  if (operators && operators.onePoint + operators.twoPoint + operators.transfer > 1 + 1e-9)
    yield faultAt(
      ['operators'],
      'has chances of onePoint, twoPoint and transfer that add up to more than 1.',
    );
}

export function stopOf({ stop = {} }: Spec, { problem }: Setup): Stop {
  const { optimum: stopsAtOptimum = true, ...limits } = stop;
  const { optimum } = spaceOf(problem);
  const hasBudget = (stop.evaluations ?? stop.generations ?? stop.seconds) !== undefined;
  return {
    ...limits,
    ...(!hasBudget && { evaluations: DEFAULT_EVALUATIONS }),
    ...(stopsAtOptimum && optimum !== undefined && { optimum }),
  };
}

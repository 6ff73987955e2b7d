import { randomInt } from 'node:crypto';
import type { Strategy } from '@isoline/core';
import { misfitOf, type Problem, spaceOf } from '@isoline/landscapes';
import type { Phase, Settings, Stop } from '@isoline/search';
import { strategies } from '@isoline/selection';
import { assign } from './assign';
import { type Fault, faultAt, nameOf, refuse, SpecError } from './faults';
import {
  type Assignments,
  type GivenSettings,
  MOST_BITS,
  settingsSchema,
  type Spec,
  specSchema,
} from './schema';
import { nearest, quote, validate } from './validate';

const DEFAULT_EVALUATIONS = 100_000;
/** For a strategy that is not built in. A tournament takes any finite weights. */
const OUTSIDE_DEFAULTS: Strategy['defaults'] = { threshold: 'none', sampler: 'tournament' };

/** What no swap, fork or resume can change. */
export interface Setup {
  readonly problem: Problem & { seed: number };
  readonly population: number;
  readonly history: 'full' | 'summary';
}

export interface PlannedPhase extends Phase {
  /** What changes as the phase begins. */
  readonly set: Assignments;
}

/** A spec with everything worked out. */
export interface Plan {
  /** As given, with its seed, and its changes in order. It reproduces the run from the start. */
  readonly spec: Spec;
  readonly setup: Setup;
  /** The first phase, and then one for each change. */
  readonly phases: readonly PlannedPhase[];
  readonly stop: Stop;
}

/** Says what is wrong with a strategy's name where the run is to go on, if anything. */
export type StrategyCheck = (name: string, setup: Setup, settings: Settings) => string | undefined;

export const amongStrategies =
  (names: readonly string[]): StrategyCheck =>
  (name) =>
    names.includes(name)
      ? undefined
      : `must be one of ${names.join(', ')}, and is ${quote(name)}. Did you mean ${nearest(name, names)}?`;

/** Validates a spec and all its changes, before any memory is taken. A seed that is left out is drawn. */
export function planOf(input: unknown, checkStrategy?: StrategyCheck): Plan {
  const given = validate(specSchema, input);
  const seed = given.seed ?? randomInt(0x8000_0000);
  const setup = setupOf(given, seed);
  const resolve = (settings: GivenSettings): Settings => {
    const resolved = settingsOf({ ...settings, seed: settings.seed ?? seed }, setup);
    const complaint = checkStrategy?.(resolved.selection.strategy, setup, resolved);
    return complaint ? refuse(['selection', 'strategy'], complaint) : resolved;
  };

  let settings: GivenSettings = Object.fromEntries(
    Object.entries(given).filter(([key]) => Object.hasOwn(settingsSchema.shape, key)),
  );
  const phases: PlannedPhase[] = [{ at: 0, set: {}, settings: resolve(settings) }];
  const changes = [...(given.changes ?? []).entries()].sort(
    ([, one], [, other]) => one.at - other.at,
  );
  for (const [index, { at, set }] of changes) {
    try {
      Object.keys(set).forEach(checkChangeable);
      settings = validate(settingsSchema, assign(settings, set));
      phases.push({ at, set, settings: resolve(settings) });
    } catch (error) {
      throw error instanceof SpecError
        ? new SpecError(error.faults.map((fault) => inChange(fault, index, set)))
        : error;
    }
  }
  const spec = {
    ...given,
    seed,
    ...(given.changes && { changes: changes.map(([, change]) => change) }),
  };
  return { spec, setup, phases, stop: stopOf(given) };
}

function setupOf({ problem, population = 100, history = 'full' }: Spec, seed: number): Setup {
  const misfit = misfitOf(problem);
  if (misfit) refuse(['problem', misfit.key], misfit.message);
  const bits = population * spaceOf(problem).loci;
  if (bits > MOST_BITS)
    refuse(
      ['population'],
      `is too large for this problem: population × n is ${bits}, and the limit is ${MOST_BITS}.`,
    );
  return { problem: { ...problem, seed: problem.seed ?? seed }, population, history };
}

/** Defaults are worked out anew for each phase, from the keys that the user has set by then. */
function settingsOf(
  given: GivenSettings & { seed: number },
  { problem, population }: Setup,
): Settings {
  const {
    algorithm = 'ga',
    seed,
    scheme = 'steady-state',
    replacement = 'tournament',
    elites = 0,
    batch = 1,
  } = given;
  const { strategy = 'fitness', tournamentSize = 2 } = given.selection ?? {};
  const defaults = strategies.get(strategy)?.defaults ?? OUTSIDE_DEFAULTS;
  const { threshold = defaults.threshold, sampler = defaults.sampler } = given.selection ?? {};
  const { kind = 'one-point', rate = 1 } = given.crossover ?? {};
  const { perBit = 1 / spaceOf(problem).loci } = given.mutation ?? {};

  const faults: Fault[] = [];
  const mustBeFewer = (key: string, count: number): unknown =>
    count >= population &&
    faults.push(
      faultAt([key], `must be less than the population (${population}), and is ${count}.`),
    );
  if (scheme === 'generational') mustBeFewer('elites', elites);
  if (scheme === 'steady-state') mustBeFewer('batch', batch);
  if (scheme !== 'paired' && sampler === 'tournament' && tournamentSize > population) {
    faults.push(
      faultAt(
        ['selection', 'tournamentSize'],
        `must be at most the population (${population}), and is ${tournamentSize}.`,
      ),
    );
  }
  if (faults.length > 0) throw new SpecError(faults);

  const selection = { strategy, threshold, sampler, tournamentSize };
  return {
    algorithm,
    seed,
    scheme,
    replacement,
    elites,
    batch,
    selection,
    crossover: { kind, rate },
    mutation: { perBit },
  };
}

function stopOf({ stop = {} }: Spec): Stop {
  const hasBudget = (stop.evaluations ?? stop.generations ?? stop.seconds) !== undefined;
  return hasBudget ? stop : { ...stop, evaluations: DEFAULT_EVALUATIONS };
}

function checkChangeable(path: string): void {
  const keys = path.split('.');
  if (!Object.hasOwn(specSchema.shape, keys[0]) || Object.hasOwn(settingsSchema.shape, keys[0]))
    return;
  refuse(
    keys,
    `cannot change once a run has started. These can: ${Object.keys(settingsSchema.shape).join(', ')}.`,
  );
}

/** Points a fault at the entry of a change that caused it. */
function inChange({ path, message }: Fault, index: number, set: Assignments): Fault {
  const name = nameOf(path);
  const key = Object.keys(set).find(
    (key) => `${key}.`.startsWith(`${name}.`) || name.startsWith(`${key}.`),
  );
  return { path: ['changes', index, 'set', ...(key === undefined ? [] : [key])], message };
}

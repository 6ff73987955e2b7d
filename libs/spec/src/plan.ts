import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { DEFAULTS_VERSION, type Phase, type Settings } from '@isoline/algorithms';
import type { SamplerName } from '@isoline/core';
import { type Instance, instanceOf, spaceOf } from '@isoline/landscapes';
import type { Stop, Variant } from '@isoline/loop';
import { assign } from './assign';
import { chooseAlgorithm } from './auto';
import { asksForBits, encodingFor, encodingOf } from './encoding';
import { dataOf, type Files } from './files';
import { refuse, SpecError, within } from './issues';
import { checkRules } from './rules';
import {
  type Assignments,
  type GivenSettings,
  settingsSchema,
  type Spec,
  specSchema,
  validSpec,
} from './schema';
import { checkSettings, settingsOf, stopOf } from './settings';
import { checkProblem, type Setup, setupOf } from './setup';
import { changed } from './strategy';
import { nearest, quote, validate } from './validate';
import { valueAt } from './values';
import { givenSettingsOf, variantsOf } from './variants';

export interface PlannedPhase extends Phase {
  readonly set: Assignments;
}

/** A spec with everything worked out. */
export interface Plan {
  /** As given, with its seed, and its changes in order. It reproduces the run from the start. */
  readonly spec: Spec;
  readonly setup: Setup;
  /** The first phase, and then one for each change. */
  readonly phases: readonly PlannedPhase[];
  readonly variantOf: (given?: string) => Variant;
  readonly stop: Stop;
}

/** Throws `SpecError` if the place where a run is to go on cannot follow these settings. */
export type Check = (setup: Setup, settings: Settings) => void;

export const amongStrategies =
  (names: readonly string[]): Check =>
  (_setup, { selection: { strategy } }) => {
    if (names.includes(strategy)) return;
    refuse(
      ['selection', 'strategy'],
      `must be one of ${names.join(', ')}, and is ${quote(strategy)}. Did you mean ${nearest(strategy, names)}?`,
    );
  };

export const drawSeed = (): number => randomInt(0x8000_0000);

/** Validates a spec and all its changes, before any memory is taken. A seed that is left out is drawn. */
export function planOf(input: unknown, files: Files = {}, check?: Check): Plan {
  const given = validSpec(input);
  if (given.sweep) refuse(['sweep'], 'makes this a study, which "isoline sweep" runs.');
  const seeded = { ...given, seed: given.seed ?? drawSeed() };
  const encoded = assign(seeded, encodingFor(given, asksForBits(given))) as typeof seeded;
  checkProblem(encoded);
  const problem = instanceOf(encoded.problem, encoded.seed, dataOf(encoded, files));
  const spec = assign(encoded, choiceOf(encoded, problem)) as Spec;
  return replan(setupOf(spec, problem), spec, -1, check);
}

/** What takes the place of `algorithm: auto` in a spec. Keys that the user has set stay as they are. */
export function choiceOf(spec: Spec, problem: Instance): Assignments {
  if (spec.algorithm !== 'auto') return {};
  const choice = Object.entries(chooseAlgorithm(spec, spaceOf(problem)));
  return Object.fromEntries(
    choice.filter(([path]) => path === 'algorithm' || valueAt(spec, path) === undefined),
  );
}

/** The plan of a run that has made `at` evaluations, and whose spec may since have been amended. */
export function replan(setup: Setup, spec: unknown, at: number, check?: Check): Plan {
  const given = validSpec(spec);
  // A strategy that the run has left behind need not be here any more.
  const inForce = given.changes?.filter((change) => change.at <= at).length ?? 0;
  const checkAhead = (settings: Settings, phase: number): void => {
    if (phase >= inForce) checkSettings(setup, settings, check);
  };
  const plan = planWithin(setup, given, checkAhead);
  checkRules(plan, checkAhead);
  return plan;
}

/** The plan of a spec that was found valid when it was stored. No limit that has come since applies to it. */
export function planWithin(
  setup: Setup,
  given: Spec,
  check?: (settings: Settings, phase: number) => void,
): Plan {
  const phases: PlannedPhase[] = [];
  const addPhase = (at: number, set: Assignments, own: GivenSettings): void => {
    const settings = settingsOf({ ...own, seed: own.seed ?? given.seed! }, setup);
    check?.(settings, phases.length);
    phases.push({ at, set, settings });
  };
  let settings = givenSettingsOf(given);
  addPhase(0, {}, settings);
  const changes = [...(given.changes ?? []).entries()].sort(
    ([, one], [, other]) => one.at - other.at,
  );
  for (const [index, { at, set }] of changes) {
    try {
      Object.keys(set).forEach(checkChangeable);
      settings = validate(settingsSchema, changed(settings, set)) as GivenSettings;
      addPhase(at, set, settings);
    } catch (error) {
      throw error instanceof SpecError
        ? new SpecError(
            error.issues.map(({ path, message }) => ({
              path: within(['changes', index, 'set'], set, path),
              message,
            })),
          )
        : error;
    }
  }
  const spec = { ...given, ...(given.changes && { changes: changes.map(([, change]) => change) }) };
  return { spec, setup, phases, variantOf: variantsOf(setup, spec), stop: stopOf(given, setup) };
}

/** What a stored spec needs in order to give the same births as a new run, under today's defaults. */
export function formerDefaults(setup: Setup, given: Spec): Assignments {
  if (setup.defaultsVersion === DEFAULTS_VERSION) return {};
  const samplersUnder = (defaultsVersion: number): SamplerName[] =>
    planWithin({ ...setup, defaultsVersion }, given).phases.map(
      ({ settings }) => settings.selection.sampler,
    );
  const own = samplersUnder(setup.defaultsVersion);
  if (isDeepStrictEqual(own, samplersUnder(DEFAULTS_VERSION))) return encodingOf(setup);
  const changes = given.changes
    ?.toSorted((one, other) => one.at - other.at)
    .map(({ at, set }, index) => ({ at, set: { ...set, 'selection.sampler': own[index + 1] } }));
  return { ...encodingOf(setup), 'selection.sampler': own[0], ...(changes && { changes }) };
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

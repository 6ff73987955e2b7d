import {
  algorithmOf,
  algorithms,
  DEFAULTS,
  ga,
  isAsync,
  type Rule,
  selectionsIn,
  type Settings,
} from '@isoline/algorithms';
import { isVectors } from '@isoline/encodings';
import { isBuiltIn, spaceOf, unusedIn } from '@isoline/landscapes';
import type { Stop } from '@isoline/loop';
import { builtInOf } from '@isoline/selection';
import { checkIslands } from './islands';
import { issueAt, refuse, SpecError } from './issues';
import { checkObjectives, requireReference } from './objectives';
import type { GivenSettings, Spec } from './schema';
import type { Setup } from './setup';
import { checkParams } from './strategy';

const DEFAULT_EVALUATIONS = 100_000;

/** Defaults are worked out anew for each phase, from the keys that the user has set by then. */
export function settingsOf(given: GivenSettings & { seed: number }, setup: Setup): Settings {
  const space = spaceOf(setup.problem);
  const defaults = DEFAULTS[setup.defaultsVersion];
  const algorithm = algorithmOf(given);
  return {
    algorithm: algorithm.name,
    ...(algorithm.version > 1 && { version: algorithm.version }),
    seed: given.seed,
    batch: given.batch ?? 1,
    ...ga.resolve(given, space, defaults),
    ...algorithm.resolve(given, space, defaults),
    ...(!isBuiltIn(setup.problem) && {
      noisy: given.noisy,
      evaluation: { retries: 1, onFailure: 'stop' as const, ...given.evaluation },
    }),
    ...(given.rules?.length && { rules: given.rules.map(withVersion) }),
  };
}

function withVersion(rule: Rule): Rule {
  const version = algorithms.get(rule.set.algorithm as string)?.version ?? 1;
  return version > 1 ? { ...rule, version } : rule;
}

/** Whether its proposals follow from the seed and the scores alone. */
export const isBuiltInSearch = (settings: Settings): boolean =>
  !algorithmOf(settings).usesStrategy || selectionsIn(settings).every(builtInOf);

/** Whether births under these settings follow from the spec and the seed alone. */
export const isRepeatable = ({ problem }: Setup, settings: Settings): boolean =>
  isBuiltIn(problem) && isBuiltInSearch(settings);

/** Throws `SpecError` if no run with this setup can follow the settings. */
export function checkSettings(
  setup: Setup,
  settings: Settings,
  check?: (setup: Setup, settings: Settings) => void,
): void {
  checkObjectives(setup, settings);
  checkIslands(setup, settings, (...island) => {
    checkPopulation(...island);
    check?.(...island);
  });
}

function checkPopulation(setup: Setup, settings: Settings): void {
  checkParams(settings.selection);
  const conflicts = algorithmOf(settings).validate(
    spaceOf(setup.problem),
    settings,
    setup.population,
  );
  const issues = Array.from(conflicts, ({ path, complaint }) => issueAt(path, complaint));
  if (issues.length > 0) throw new SpecError(issues);
  if (isAsync(settings)) checkAsync(setup, settings);
  if (setup.history === 'summary' && !isRepeatable(setup, settings))
    refuse(
      ['history'],
      'must be full where the problem or a strategy is not built in, since no birth could be made again.',
    );
}

function checkAsync({ helix }: Setup, settings: Settings): void {
  const path = ['evaluation', 'async'];
  if (!algorithmOf(settings).asyncOptimizer)
    refuse(path, `is true, and ${settings.algorithm} works only in whole steps.`);
  if (helix) refuse(path, "is true, and the helix's hidden strands need births in their order.");
}

/** What makes no sense in a plan, and yet does no harm. */
export function warningsOf({ setup, stop: { target } }: { setup: Setup; stop: Stop }): string[] {
  const { problem } = setup;
  const { optimum, direction } = spaceOf(problem);
  const unused = problem.kind === 'command' && problem.each ? unusedIn(problem) : [];
  if (unused.length > 0)
    return [
      `The command has no {${unused.slice(0, 5).join('} and no {')}}, so the program is not told of all that is searched.`,
    ];
  if (target === undefined || optimum === undefined) return [];
  return (direction === 'maximize' ? target > optimum : target < optimum)
    ? [`The target, ${target}, is beyond the problem's optimum, ${optimum}, so no run can hit it.`]
    : [];
}

export function stopOf({ stop = {} }: Spec, { problem, helix }: Setup): Stop {
  if (stop.helix === 'half' && !helix)
    refuse(['stop', 'helix'], 'is half, which needs a run that started with helix: true.');
  if (stop.helix && isVectors(spaceOf(problem).encoding))
    refuse(['stop', 'helix'], 'needs bit strings, and this run has native variables.');
  if (stop.target !== undefined) requireReference(problem, 'a target');
  const { optimum: stopsAtOptimum = true, ...limits } = stop;
  const { optimum } = spaceOf(problem);
  const hasBudget = (stop.evaluations ?? stop.generations ?? stop.seconds) !== undefined;
  return {
    ...limits,
    ...(!hasBudget && { evaluations: DEFAULT_EVALUATIONS }),
    ...(stopsAtOptimum && optimum !== undefined && { optimum }),
  };
}

// What version 0.1.0 relied on and did not store is written out here, as it is read.
import { isAsync, type Settings } from '@isoline/algorithms';
import type { Standing } from '@isoline/contracts';
import { hardClausesOf, type Instance, spaceOf } from '@isoline/landscapes';
import { builtInOf } from '@isoline/selection';
import type { Setup } from '@isoline/spec';

const FIRST_ALGORITHMS = ['ga', 'netcrawler', 'scout'];
const FIRST_STRATEGIES = ['extrema', 'fitness', 'rank', 'exponential', 'uniform'];

export function upgradeSetup(stored: Omit<Setup, 'defaultsVersion'>): Setup {
  const { problem } = stored;
  return {
    defaultsVersion: 1,
    ...stored,
    problem: 'variables' in problem ? { encoding: 'gray', ...problem } : problem,
  };
}

/** Whether facts of the problem's data were not yet recorded. */
export const lacksFacts = ({ problem, defaultsVersion }: Setup): boolean =>
  defaultsVersion === 1 && problem.kind === 'maxsat';

export function upgradeProblem(setup: Setup, data: Uint8Array): Instance {
  const { problem } = setup;
  return lacksFacts(setup) && 'file' in problem
    ? { ...problem, ...hardClausesOf(problem, data) }
    : problem;
}

/** Before a standing named the algorithm, its `strategy` did for all but the GA. */
export const algorithmIn = ({ algorithm, strategy }: Standing): string =>
  algorithm || (['netcrawler', 'scout'].includes(strategy) ? strategy : 'ga');

/** Version 0.1.0 would take a later strategy for a service, and would pass over params. */
const isNewerSelection = (choice: Settings['selection']): boolean =>
  choice.params !== undefined ||
  /\.py$/i.test(choice.strategy) ||
  (builtInOf(choice) !== undefined && !FIRST_STRATEGIES.includes(choice.strategy));

/** A history stays in format 1, which version 0.1.0 can read, for as long as it uses nothing newer. */
export function formatOf(
  { problem, capacity, start, islands }: Setup,
  settings: readonly Settings[] = [],
): number {
  const { constraints, objectives, variables } = spaceOf(problem);
  const hasNewVariables = Object.values(variables?.declared ?? {}).some(
    (own) => own.size ?? own.when ?? 'step' in own,
  );
  const isNewer =
    'reading' in problem ||
    capacity ||
    start ||
    islands ||
    constraints ||
    objectives ||
    hasNewVariables;
  return isNewer ||
    settings.some(
      (own) =>
        own.rules !== undefined ||
        !FIRST_ALGORITHMS.includes(own.algorithm) ||
        isAsync(own) ||
        isNewerSelection(own.selection),
    )
    ? 2
    : 1;
}

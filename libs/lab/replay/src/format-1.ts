// What version 0.1.0 relied on and did not store is written out here, as it is read.
import type { Spec, Standing } from '@isoline/contracts';
import { hardClausesOf, type Instance, spaceOf } from '@isoline/landscapes';
import { strategies } from '@isoline/selection';
import { assign, type Assignments, type Design, type Setup } from '@isoline/spec';

const FIRST_KINDS =
  `nk nkp nkq onemax leading-ones royal-road royal-staircase trap maxsat circuit pbo
  covering table rbf-gene rbf-fixed command module service function`.split(/\s+/);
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

function isNewerSetup({ problem, capacity, start, islands }: Setup): boolean {
  const { constraints, objectives, variables } = spaceOf(problem);
  return (
    !FIRST_KINDS.includes(problem.kind) ||
    ['reading', 'ids', 'each', 'files'].some((key) => key in problem) ||
    Boolean(capacity || start || islands || constraints || objectives) ||
    Object.values(variables?.declared ?? {}).some((own) => own.size ?? own.when ?? 'step' in own)
  );
}

/** Version 0.1.0 would take a later strategy for a service, and would pass over params. */
const isNewerSelection = ({ strategy = 'fitness', params }: Spec['selection'] & {}): boolean =>
  params !== undefined ||
  /\.py$/i.test(strategy) ||
  (strategies.has(strategy) && !FIRST_STRATEGIES.includes(strategy));

/** Changes that are only planned count too: a version that lacks them could not take the run to its end. */
function setsNewer(set: Assignments): boolean {
  const spec = assign({}, set) as Partial<Spec>;
  const { algorithm = 'ga', selection = {}, evaluation, islands, rules, changes = [] } = spec;
  return (
    !FIRST_ALGORITHMS.includes(algorithm) ||
    isNewerSelection(selection) ||
    [evaluation?.async, islands, rules].some((own) => own !== undefined) ||
    changes.some((change) => setsNewer(change.set))
  );
}

/**
 * A history stays in format 1, which version 0.1.0 can read, for as long as it uses nothing newer.
 * @param sets Whole specs, and what swaps or a sweep's cells change in them.
 */
export const formatOf = (setups: readonly Setup[], sets: readonly Assignments[]): number =>
  setups.some(isNewerSetup) || sets.some(setsNewer) ? 2 : 1;

/** Whether a user's strategy is ever in force with no sampler named. */
function leavesSamplerOpen(spec: Partial<Spec>): boolean {
  let settings = spec;
  return [{ set: {} }, ...(spec.changes ?? [])].some(({ set }) => {
    settings = assign(settings, set) as Partial<Spec>;
    const { strategy = 'fitness', sampler } = settings.selection ?? {};
    return !strategies.has(strategy) && sampler === undefined;
  });
}

/** A sweep stores no resolved settings, so version 0.1.0 would give the runs that are left its own default sampler. */
export function formatOfSweep({ spec, cells }: Design): number {
  const hasNewerSampler = cells.some(
    ({ setup, set }) =>
      setup.defaultsVersion > 1 && leavesSamplerOpen(assign(spec, set) as Partial<Spec>),
  );
  const setups = cells.map(({ setup }) => setup);
  return hasNewerSampler ? 2 : formatOf(setups, [spec, ...cells.map(({ set }) => set)]);
}

import type { Settings } from '@isoline/algorithms';
import { type RunCounts, type Spec, type Standing, Status } from '@isoline/contracts';
import { type CommitBuilder, type Event, type Improvement, isUnderWay } from '@isoline/history';
import { spaceOf } from '@isoline/landscapes';
import { amend, type Assignments, type Design, type PlannedPhase, type Setup } from '@isoline/spec';
import { formatOf, formatOfSweep, upgradeSetup } from './format-1';

/** What runs and sweeps have in common. */
interface JobState {
  /** The oldest that can hold it. */
  readonly format: number;
  readonly status: Status;
  /** Why it has that status, if there is more to say. */
  readonly reason: string;
  /** The commands that were applied, each with the count of evaluations at which it was. */
  readonly commands: readonly { readonly id: string; readonly at: number }[];
  /** By role and name, the version of each piece of a user's code that answered last. */
  readonly versions: Readonly<Record<string, string>>;
  /** It came from a bundle. */
  readonly isImported: boolean;
  /** As many as were last asked for. */
  readonly workers?: number;
}

export interface RunState extends JobState {
  readonly kind: 'run';
  readonly engineVersion: number;
  readonly setup: Setup;
  readonly spec: Spec;
  /** The phases entered so far, with their settings as they were resolved at the time. */
  readonly phases: readonly PlannedPhase[];
  readonly forkedAt?: number;
  /** The latest, with a link to those before. */
  readonly improvement?: LinkedImprovement;
  /** Of a run that has finished at its target: the first evaluation that was at least as good. */
  readonly hitAt?: number;
}

export interface SweepState extends JobState {
  readonly kind: 'sweep';
  readonly design: Design;
  readonly runs: RunCounts;
  /** The highest number of a run that has concluded, and the lower ones that have not. */
  readonly highest: number;
  readonly skipped: readonly number[];
}

export type State = RunState | SweepState;

interface LinkedImprovement extends Improvement {
  readonly before?: LinkedImprovement;
}

const QUEUED: Omit<JobState, 'format'> = {
  status: Status.QUEUED,
  reason: '',
  commands: [],
  versions: {},
  isImported: false,
};

/** The state after an event. A history that makes no sense throws `RangeError`. */
export function evolve(state: State | undefined, event: Event): State {
  if (!state) return initialState(event);
  return state.kind === 'run'
    ? evolveRun(evolveJob(state, event), event)
    : evolveSweep(evolveJob(state, event), event);
}

export const stateOf = (events: readonly Event[]): State =>
  events.reduce<State | undefined>(evolve, undefined)!;

/** The part of a commit's standing that is a copy of the state, for readers that fold nothing. */
export const standingOf = (
  state: State,
): Pick<Standing, 'status' | 'reason' | 'hitAt' | 'runs'> => ({
  status: state.status,
  reason: state.reason,
  hitAt: state.kind === 'run' ? state.hitAt : undefined,
  runs: state.kind === 'sweep' ? state.runs : undefined,
});

/** Folds each event that a builder is given, and keeps what its commits say up to date. */
export function foldInto<Own extends State>(builder: CommitBuilder, state?: Own): { state: Own } {
  const fold = { state: state! };
  builder.onEvent = (event) => {
    const next = evolve(fold.state, event) as Own;
    if (next === fold.state) return;
    fold.state = next;
    builder.format = next.format;
    Object.assign(builder.standing, standingOf(next));
  };
  return fold;
}

function initialState({ kind }: Event): State {
  if (kind.$case === 'started') {
    const { engineVersion, settings } = kind.value;
    const spec = JSON.parse(kind.value.spec) as Spec;
    const setup = upgradeSetup(JSON.parse(kind.value.setup) as Setup);
    const first = JSON.parse(settings) as Settings;
    return {
      ...QUEUED,
      format: formatOf([setup], [{ ...spec }]),
      kind: 'run',
      engineVersion,
      setup,
      spec,
      phases: [{ at: 0, set: {}, settings: first }],
    };
  }
  if (kind.$case !== 'sweepStarted') throw new RangeError('it does not start a run');
  const stored = JSON.parse(kind.value.design) as Design;
  const cells = stored.cells.map((cell) => ({ ...cell, setup: upgradeSetup(cell.setup) }));
  const runs = { all: stored.runs * cells.length, concluded: 0, failed: 0 };
  const design = { ...stored, cells };
  return {
    ...QUEUED,
    format: formatOfSweep(design),
    kind: 'sweep',
    design,
    runs,
    highest: 0,
    skipped: [],
  };
}

function evolveJob<Own extends State>(state: Own, { evaluation: at, kind }: Event): Own {
  const commandsWith = (id: string) => (id ? [...state.commands, { id, at }] : state.commands);
  switch (kind.$case) {
    case 'transition': {
      const { status, reason, request, workers = state.workers } = kind.value;
      return { ...state, status, reason, workers, commands: commandsWith(request) };
    }
    case 'amended':
      return { ...state, commands: commandsWith(kind.value.request) };
    case 'consulted': {
      const { role, name, version } = kind.value;
      return { ...state, versions: { ...state.versions, [`${role} ${name}`]: version } };
    }
    case 'imported': {
      // What was trusted on another machine is not trusted here, and nothing goes on unasked.
      const status = isUnderWay(state.status) ? Status.INTERRUPTED : state.status;
      return { ...state, status, isImported: true, versions: {}, workers: undefined };
    }
    default:
      return state;
  }
}

function evolveRun(state: RunState, { evaluation: at, kind }: Event): RunState {
  const formatWith = (set: Assignments): number => Math.max(state.format, formatOf([], [set]));
  switch (kind.$case) {
    case 'improved': {
      const improvement = {
        evaluation: at,
        fitness: kind.value.fitness,
        before: state.improvement,
      };
      return { ...state, improvement };
    }
    case 'transition':
      return { ...state, hitAt: hitOf(state, at) };
    case 'amended': {
      const set = JSON.parse(kind.value.set) as Assignments;
      return { ...state, format: formatWith(set), spec: amend(state.spec, at, set) };
    }
    case 'changed': {
      const set = JSON.parse(kind.value.set) as Assignments;
      const settings = JSON.parse(kind.value.settings) as Settings;
      return { ...state, phases: [...state.phases, { at, set, settings }] };
    }
    case 'forked': {
      const spec = JSON.parse(kind.value.spec) as Spec;
      return { ...state, format: formatWith({ ...spec }), spec, forkedAt: at };
    }
    default:
      return state;
  }
}

/** Without a target, the optimum counts as one. A target that was set late may have been hit long before. */
function hitOf(
  { status, reason, spec, setup, improvement }: RunState,
  at: number,
): number | undefined {
  const target = spec.stop?.target;
  if (status !== Status.FINISHED || reason !== (target === undefined ? 'optimum' : 'target'))
    return undefined;
  const { direction, objectives } = spaceOf(setup.problem);
  // Not every rise of a hypervolume is an event, but a run stops at the one that hits.
  if (objectives && (improvement?.fitness ?? -Infinity) < target!) return at;
  const sign = direction === 'maximize' ? 1 : -1;
  let hit = improvement;
  while (target !== undefined && hit?.before && sign * hit.before.fitness >= sign * target)
    hit = hit.before;
  return hit?.evaluation;
}

function evolveSweep(state: SweepState, { kind }: Event): SweepState {
  if (kind.$case !== 'concluded') return state;
  const { number, standing } = kind.value;
  const { all, concluded, failed } = state.runs;
  if (number > all) throw new RangeError(`it has no run ${number}`);
  const skipped = state.skipped.filter((own) => own !== number);
  for (let own = state.highest + 1; own < number; own++) skipped.push(own);
  const runs = {
    all,
    concluded: concluded + 1,
    failed: failed + +(standing!.status === Status.FAILED),
  };
  return { ...state, runs, highest: Math.max(state.highest, number), skipped };
}

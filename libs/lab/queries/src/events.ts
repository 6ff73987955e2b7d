import type { Settings } from '@isoline/algorithms';
import type { Spec } from '@isoline/contracts';
import { type Commit, plainSample } from '@isoline/history';
import type { RunEvent } from '@isoline/lab';
import { genomeOf } from '@isoline/landscapes';
import type { Variant } from '@isoline/loop';
import { type RunState, type State, stateOf } from '@isoline/replay';
import { type Assignments, type Design, setByRules, variantsOf } from '@isoline/spec';
import { STATUSES } from './summary';

type Head = Pick<Commit, 'sequence' | 'time' | 'events'>;

/** The events of a history's commits, from the first, as plain values. */
export async function* eventsIn(commits: AsyncIterable<Head>): AsyncGenerator<RunEvent> {
  let seen: Seen | undefined;
  for await (const commit of commits)
    yield* eventsOf(commit, (seen ??= seenAt(stateOf(commit.events))));
}

/** What a later event needs of the earlier ones. A firing names only its rules, so a run's settings are followed along. */
interface Seen {
  readonly start: State;
  variant?: Variant;
}

const seenAt = (start: State): Seen =>
  start.kind === 'run' ? { start, variant: variantsOf(start.setup, start.spec)() } : { start };

function eventsOf({ sequence, time, events }: Head, seen: Seen): RunEvent[] {
  const when = new Date(time).toISOString();
  return events.map(({ evaluation, kind }): RunEvent => {
    const { by } = kind.value as { by?: string };
    const common = { sequence, time: when, evaluation, ...(by && { by }) };
    switch (kind.$case) {
      case 'started':
        return {
          type: 'started',
          ...common,
          spec: JSON.parse(kind.value.spec) as Spec,
          settings: JSON.parse(kind.value.settings) as Settings,
        };
      case 'amended':
        return { type: 'amended', ...common, set: JSON.parse(kind.value.set) as Assignments };
      case 'changed': {
        const set = JSON.parse(kind.value.set) as Assignments;
        seen.variant = seen.variant!.after({ set });
        const settings = JSON.parse(kind.value.settings) as Settings;
        return { type: 'changed', ...common, set, settings };
      }
      case 'fired': {
        const { rules } = kind.value;
        const before = seen.variant!.settings;
        for (const rule of rules) seen.variant = seen.variant!.after(before.rules?.[rule] ?? {});
        const { settings } = seen.variant!;
        return { type: 'changed', ...common, rules, set: setByRules(before, rules), settings };
      }
      case 'forked':
        return { type: 'forked', ...common, parent: kind.value.parent };
      case 'sweepStarted': {
        const { cells, runs } = JSON.parse(kind.value.design) as Design;
        return { type: 'sweep', ...common, cells: cells.length, runs };
      }
      case 'sampled':
        return { type: 'sampled', ...common, ...plainSample(kind.value) };
      case 'answered':
        return { type: 'answered', ...common, count: kind.value.fitness.length };
      case 'failed': {
        const { genome, ...failure } = kind.value;
        const { problem } = (seen.start as RunState).setup;
        return { type: 'failed', ...common, ...genomeOf(problem, genome), ...failure };
      }
      case 'concluded':
        return {
          type: 'concluded',
          ...common,
          number: kind.value.number,
          status: STATUSES[kind.value.standing!.status],
        };
      case 'transition': {
        const status = STATUSES[kind.value.status];
        const type =
          status === 'paused'
            ? 'interrupted'
            : status === 'finished' || status === 'failed'
              ? 'ended'
              : status;
        return { type, ...common, status, reason: kind.value.reason };
      }
      default:
        return { type: kind.$case, ...common, ...kind.value } as RunEvent;
    }
  });
}

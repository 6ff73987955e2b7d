import type { Commit, History } from '@isoline/history';
import { spaceOf } from '@isoline/landscapes';
import type { Settings } from '@isoline/search';
import { type Assignments, type Design, planWithin, type Spec } from '@isoline/spec';
import type { RunEvent, Story } from './lab';
import { readLedger } from './replayer';
import { STATUSES } from './summary';

export async function tellStory(history: History): Promise<Story> {
  const improvements: Story['improvements'][number][] = [];
  const samples: Story['samples'][number][] = [];
  for await (const { commit } of history.read()) {
    for (const { evaluation, kind } of commit.events) {
      if (kind.$case === 'improved') improvements.push({ evaluation, ...kind.value });
      if (kind.$case === 'sampled') samples.push({ evaluation, ...kind.value });
    }
  }
  const { spec, setup, phases, forkedAt } = await readLedger(history, await history.last());
  return {
    spec,
    population: setup.population,
    direction: spaceOf(setup.problem).direction,
    settings: phases.at(-1)!.settings,
    stop: planWithin(setup, spec).stop,
    changes: phases.slice(1).map(({ at, set }) => ({ at, set })),
    forkedAt: forkedAt ?? null,
    improvements,
    samples,
  };
}

/** A commit's events as plain values. */
export function eventsOf({ sequence, time, events }: Commit): RunEvent[] {
  const when = new Date(time).toISOString();
  return events.map(({ evaluation, kind }): RunEvent => {
    const common = { sequence, time: when, evaluation };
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
      case 'changed':
        return {
          type: 'changed',
          ...common,
          set: JSON.parse(kind.value.set) as Assignments,
          settings: JSON.parse(kind.value.settings) as Settings,
        };
      case 'forked':
        return { type: 'forked', ...common, parent: kind.value.parent };
      case 'sweepStarted': {
        const { cells, runs } = JSON.parse(kind.value.design) as Design;
        return { type: 'sweep', ...common, cells: cells.length, runs };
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

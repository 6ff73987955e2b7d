import type { Spec } from '@isoline/contracts';
import type { Direction } from '@isoline/core';
import { helixLandmarks } from '@isoline/encodings';
import {
  type Commit,
  firingsIn,
  type History,
  improvementsIn,
  lookSpacingAt,
  samplesIn,
  steeringOf,
} from '@isoline/history';
import type { Story } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import type { Stop } from '@isoline/loop';
import { readState, type RunState, timelineOf } from '@isoline/replay';
import {
  assign,
  formerDefaults,
  idleSwapsIn,
  planWithin,
  setByRules,
  warningsOf,
} from '@isoline/spec';
import { unrecordedRise } from './curve';

const MAX_CAUSES = 5;
const SAMPLED_FIRINGS = 1000;
const LAST_FIRINGS = 20;

/** What one commit adds to a story. */
export interface StoryPart extends Pick<Story, 'improvements' | 'samples'> {
  /** Of each failed evaluation. */
  readonly causes?: readonly string[];
  readonly firings?: ReturnType<typeof firingsIn>;
  readonly steering?: Story['steering'];
}

export function storyPartOf({ events }: Commit): StoryPart {
  return {
    improvements: improvementsIn({ events }),
    causes: events.flatMap(({ kind }) => (kind.$case === 'failed' ? [kind.value.cause] : [])),
    samples: samplesIn({ events }),
    firings: firingsIn({ events }),
    steering: events.flatMap((event) => steeringOf(event) ?? []),
  };
}

async function* storyPartsIn(history: History): AsyncGenerator<StoryPart> {
  for await (const { commit } of history.read()) yield storyPartOf(commit);
}

/** @param parts The points of each commit, where something has them at hand. */
export async function readStory(
  history: History,
  parts: AsyncIterable<StoryPart> = storyPartsIn(history),
): Promise<Story> {
  const { standing } = await history.last();
  const { evaluations, firing } = standing;
  const state = await readState(history);
  const { spec, setup, phases, forkedAt } = state;
  const { settings } = timelineOf(state, { evaluations, waiting: 0 }, firing).present;
  const { stop } = planWithin(setup, spec);
  const { perBit = 0 } = settings.mutation;
  const landmarks = helixLandmarks(perBit, setup.population, spaceOf(setup.problem).loci);
  const points: StoryPart[] = [];
  const isKept = sampling(firing?.count ?? 0);
  for await (const part of parts) points.push({ ...part, firings: part.firings?.filter(isKept) });
  const improvements = points.flatMap((part) => part.improvements);
  improvements.push(...unrecordedRise(standing, improvements.at(-1)?.fitness));
  const { direction, objectives } = spaceOf(setup.problem);
  // The rises of a hypervolume are recorded late, by up to this many evaluations.
  const lag = objectives ? lookSpacingAt(evaluations) : 0;
  const stagnation = (stop.stagnation ?? Infinity) + lag;
  const isOverrun = hasOverrun({ ...stop, stagnation }, improvements, evaluations, direction);
  return {
    spec: assign(spec, {
      ...formerDefaults(setup, spec),
      ...(isOverrun && { stop: { evaluations } }),
    }) as Spec,
    population: setup.population,
    direction,
    ...(objectives && { objectives }),
    settings,
    stop,
    warnings: [...warningsOf({ setup, stop }), ...idleSwapsIn(spec)],
    causes: commonest(points.flatMap((part) => part.causes ?? [])),
    changes: changesOf(
      phases,
      points.flatMap((part) => part.firings ?? []),
    ),
    firings: firing?.count ?? 0,
    forkedAt: forkedAt ?? null,
    owner: history.owner ?? null,
    steering: points.flatMap((part) => part.steering ?? []),
    helix: setup.helix ? { ...landmarks, ...(perBit === 0 && { mature: null, old: null }) } : null,
    improvements,
    samples: points.flatMap((part) => part.samples),
  };
}

/** Called for each of so many firings in turn. The stride is odd, so that two rules that alternate both show. */
function sampling(count: number): () => boolean {
  const stride = Math.ceil(count / SAMPLED_FIRINGS) | 1;
  let left = count;
  return () => (count - left--) % stride === 0 || left < LAST_FIRINGS;
}

/** At one count of evaluations, a firing comes before a swap. */
const changesOf = (
  phases: RunState['phases'],
  firings: ReturnType<typeof firingsIn>,
): Story['changes'] =>
  [
    ...firings.map(({ evaluation, rules }) => {
      const { settings } = phases.findLast(({ at }) => at < evaluation) ?? phases[0];
      return { at: evaluation, set: setByRules(settings, rules), rules };
    }),
    ...phases.slice(1).map(({ at, set }) => ({ at, set })),
  ].sort((one, other) => one.at - other.at);

/** Whether a target or a stagnation that was set late would have stopped the run sooner, had it been there from the start. */
function hasOverrun(
  { target, stagnation = Infinity }: Stop,
  improvements: Story['improvements'],
  evaluations: number,
  direction: Direction,
): boolean {
  const sign = direction === 'maximize' ? 1 : -1;
  return improvements.some(({ evaluation, fitness }, index) => {
    const until = improvements[index + 1]?.evaluation ?? evaluations;
    const isHit = target !== undefined && sign * fitness >= sign * target;
    return (isHit && evaluation < evaluations) || until - evaluation > stagnation;
  });
}

function commonest(causes: readonly string[]): Story['causes'] {
  const counts = new Map<string, number>();
  for (const cause of causes) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  return Array.from(counts, ([cause, count]) => ({ cause, count }))
    .sort((one, other) => other.count - one.count)
    .slice(0, MAX_CAUSES);
}

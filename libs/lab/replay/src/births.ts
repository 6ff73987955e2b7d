import type { Population } from '@isoline/core';
import type { History } from '@isoline/history';
import { populationOf, timelineOf } from './parts';
import { playbackOn } from './playback';
import { readState } from './read-state';

/** Sees each birth of a run, one at a time. */
export interface BirthObserver {
  /** The child has its genome and fitness, and its parents are still in their places. */
  before?(child: number): void;
  after?(child: number): void;
}

/** Plays a run from its start through so many evaluations at least, in constant memory. It pauses after each commit. */
export async function* playThrough(
  history: History,
  evaluations: number,
  createObserver: (population: Population) => BirthObserver,
): AsyncGenerator<void> {
  const state = await readState(history, await history.last());
  const population = populationOf({ ...state.setup, distinct: false });
  const observer = createObserver(population);
  const playback = await playbackOn({
    history,
    state,
    population,
    timeline: timelineOf(state, population),
    listener: {
      limit: (child) => (observer.before?.(child), child + 1),
      onBirths: (child) => observer.after?.(child),
    },
  });
  for await (const { commit, entry } of history.read({ payloads: true })) {
    if (population.evaluations >= evaluations) return;
    playback.play(commit, history.decodePayload(commit.sequence, entry));
    yield;
  }
}

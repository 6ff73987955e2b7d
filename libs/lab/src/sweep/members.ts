import { type Curve, Status } from '@isoline/contracts';
import { type Commit, type Entry, History, idWithin, type Store } from '@isoline/history';
import { type Design, placeOf, planOfRun } from '@isoline/spec';
import { branchOff, entriesOfBranch } from '../forking';
import { Run } from '../run';
import type { Conclusion } from './sweep';

/** A sweep of forks keeps its own copy of their common past, as its run 0. */
export const ORIGIN = 0;

/** One of a sweep's runs, before its first birth of its own, and a way to get its history so far. */
export async function startMember(
  store: Store,
  sweep: string,
  design: Design,
  number: number,
): Promise<{ run: Run; entries: () => Iterable<Entry> | AsyncIterable<Entry> }> {
  if (!design.origin) {
    const run = Run.start(planOfRun(design, number));
    return { run, entries: () => run.take() };
  }
  const { cell, seed } = placeOf(design, number);
  const origin = await History.open(store, idWithin(sweep, ORIGIN));
  const branch = await branchOff(origin, {}, { ...design.cells[cell].set, seed });
  return {
    run: branch.run,
    entries: () => entriesOfBranch(origin, branch, idWithin(sweep, number)),
  };
}

export const hasEnded = (status: Status): boolean =>
  status === Status.FINISHED || status === Status.FAILED;

/** Nothing for a run that has yet to end. */
export async function conclusionOf(
  history: History,
  number: number,
): Promise<Conclusion | undefined> {
  const { standing } = await history.last();
  return hasEnded(standing.status)
    ? { number, standing, curve: await curveOf(history) }
    : undefined;
}

export async function curveOf(history: History): Promise<Curve> {
  const curve: Curve = { evaluations: [], fitness: [] };
  for await (const { commit } of history.read()) extend(curve, commit);
  return curve;
}

function extend(curve: Curve, { events }: Commit): void {
  for (const { evaluation, kind } of events) {
    if (kind.$case !== 'improved') continue;
    curve.evaluations.push(evaluation);
    curve.fitness.push(kind.value.fitness);
  }
}

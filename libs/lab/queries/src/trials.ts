import type { Curve, Standing } from '@isoline/contracts';
import { conclusionsIn, History, idWithin, sweepOf } from '@isoline/history';
import type { Summary, Trial } from '@isoline/lab';
import { isSweep, readDesign, readState } from '@isoline/replay';
import { cellOf, type Design, ORIGIN, placeOf, planWithin } from '@isoline/spec';
import { curveOf } from './curve';
import { labelsOf, STATUSES, summaryOf } from './summary';

/** A lone run counts as a sweep of one. */
export async function designIn(history: History): Promise<Design> {
  if (await isSweep(history)) return readDesign(history);
  const { spec, setup } = await readState(history);
  return {
    seed: spec.seed!,
    runs: 1,
    spec,
    cells: [cellOf({ settings: {}, set: {} }, planWithin(setup, spec))],
  };
}

/** One of a sweep's runs keeps its place in that sweep's design, even when it is read alone. */
async function placeInSweep({ store, id }: History): Promise<Pick<Trial, 'cell' | 'replicate'>> {
  const sweep = sweepOf(id);
  if (sweep === undefined || id === idWithin(sweep, ORIGIN)) return { cell: 0, replicate: 1 };
  const design = await readDesign(await History.open(store, sweep));
  return placeOf(design, Number(id.slice(sweep.length + 1)));
}

/** The concluded runs, in order of their numbers, however they came in. It reads no run's own history. */
export async function* trialsIn(
  history: History,
  withCurves: boolean,
  own: () => Promise<Summary>,
): AsyncGenerator<Trial> {
  const trialOf = (
    summary: Summary,
    cell: number,
    replicate: number,
    { lastFitness }: Standing,
    curve?: Curve,
  ): Trial => ({
    ...summary,
    cell,
    replicate,
    lastFitness,
    ...(curve && { curve }),
  });
  if (!(await isSweep(history))) {
    const curve = withCurves ? await curveOf(history) : undefined;
    const { cell, replicate } = await placeInSweep(history);
    yield trialOf(await own(), cell, replicate, (await history.last()).standing, curve);
    return;
  }

  const design = await readDesign(history);
  const labels = await labelsOf(history.store, idWithin(history.id, 1));
  const early = new Map<number, Trial>();
  let next = 1;
  for await (const { commit, entry } of history.read({ payloads: withCurves })) {
    const { curves } = history.decodePayload(commit.sequence, entry);
    const conclusions = conclusionsIn(commit);
    conclusions.forEach(({ number, standing }, index) => {
      const { cell, replicate, setup } = placeOf(design, number);
      const summary = summaryOf(
        idWithin(history.id, number),
        setup.problem,
        standing!,
        STATUSES[standing!.status],
        labels,
        history.owner,
      );
      early.set(number, trialOf(summary, cell, replicate, standing!, curves[index]));
    });
    for (; early.has(next); early.delete(next++)) yield early.get(next)!;
  }
  for (const [, trial] of [...early].sort(([one], [other]) => one - other)) yield trial;
}

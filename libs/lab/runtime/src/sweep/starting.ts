import { Status } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { type History, idWithin, type Store } from '@isoline/history';
import type { Moment } from '@isoline/lab';
import { readData, readState } from '@isoline/replay';
import {
  amend,
  type Assignments,
  cellOf,
  checkSize,
  dataOf,
  type Design,
  designOf,
  drawSeed,
  type Files,
  ORIGIN,
  refusePastStops,
  replan,
  seedSchema,
  validate,
  valueAt,
} from '@isoline/spec';
import { entriesOfFork, forkAt } from '../forking';
import type { Host } from '../host';
import { armsOf } from './arms';
import { Sweep } from './sweep';

export async function createSweep(
  store: Store,
  id: string,
  study: unknown,
  files: Files,
  host: Host,
  owner?: string,
): Promise<void> {
  const design = designOf(study, files, await host.check());
  const byHash = design.cells.flatMap(({ setup: { problem } }): [string, Uint8Array][] =>
    problem.sha256 ? [[problem.sha256, dataOf({ problem }, files)]] : [],
  );
  const sweep = Sweep.start(design, Object.fromEntries(byHash), owner);
  host.authorize?.(sweep);
  await store.create(id, sweep.take(), { owner });
}

/** Futures with each change, beside controls without any. */
export async function createReplicates(
  parent: History,
  id: string,
  {
    moment,
    set: { seed = drawSeed(), ...set },
    runs,
    vary,
  }: { moment: Moment; set: Assignments; runs: number; vary: Assignments },
  host: Host,
  owner?: string,
): Promise<void> {
  const check = await host.check();
  const fork = await forkAt(parent, moment, {});
  host.authorize?.(fork.run);
  const { setup, engine, population } = fork.run;
  const { spec } = await readState(parent);
  const at = population.evaluations;
  if (population.front?.isReferenceFixed === false)
    throw new InputError(
      `After ${at} evaluations, run ${parent.id} had too few feasible points to fix its reference point, so its futures could not be compared. Fork it later, or give problem.reference from the start.`,
    );
  const changes = spec.changes?.filter((change) => change.at > at) ?? [];
  const arms = armsOf(set, vary, (path) =>
    valueAt({ ...engine.settings, stop: spec.stop, changes }, path),
  );
  checkSize(runs, arms.length);
  const cells = arms.map((arm): Design['cells'][number] => {
    const plan = replan(setup, amend(spec, at, arm.set), at, check);
    refusePastStops(arm.set, population);
    return { ...cellOf(arm, plan), hasFixedProblem: true };
  });
  const design = {
    ...validate(seedSchema, { seed }),
    runs,
    spec,
    cells,
    origin: { run: parent.id, at },
  };

  const { store } = parent;
  const { sha256 } = setup.problem;
  const files = sha256 ? { [sha256]: await readData(store, parent.id, setup) } : {};
  const sweep = Sweep.start(design, files, owner);
  host.authorize?.(sweep);
  fork.run.become(Status.PAUSED);
  const entries = entriesOfFork(parent, fork, idWithin(id, ORIGIN));
  await store.create(id, sweep.take(), { owner, runs: [{ number: ORIGIN, entries }] });
}

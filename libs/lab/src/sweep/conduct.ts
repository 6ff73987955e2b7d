import { Status } from '@isoline/contracts';
import { RunFailure } from '@isoline/core';
import { History, idWithin, type Store } from '@isoline/history';
import { type Design, isRepeatable } from '@isoline/spec';
import { drive, type Workshop } from '../driving/drive';
import { localSources } from '../driving/local-sources';
import { RunDriver } from '../driving/run-driver';
import { Spell } from '../driving/spell';
import { Tenure } from '../driving/tenure';
import { strategiesHere } from '../own/sources';
import { localDriverOf, readData } from '../parts';
import type { Run } from '../run';
import { conclusionOf, hasEnded, startMember } from './members';
import type { Conclusion } from './sweep';

/** A crash loses at most so much of a run that has yet to be stored. */
const HEAD_START_SECONDS = 1;

/** Where a sweep's runs are conducted. */
export interface Site {
  readonly store: Store;
  readonly sweep: string;
  readonly design: Design;
  readonly workshop: Workshop;
  readonly signal: AbortSignal;
}

/** Takes one of a sweep's runs to its end in this thread, from wherever it stands. Gives nothing if interrupted. */
export async function conduct(site: Site, number: number): Promise<Conclusion | undefined> {
  const { store, sweep, design, workshop, signal } = site;
  const id = idWithin(sweep, number);
  const concluded = async (): Promise<Conclusion | undefined> =>
    conclusionOf(await History.open(store, id), number);

  if ((await store.ids(id)).length === 0) {
    const { run, entries } = await startMember(store, sweep, design, number);
    const isBuiltIn = run.outlook[0].settings.every((settings) =>
      isRepeatable(run.setup, settings),
    );
    if (isBuiltIn && !run.stopReason) await headStart(site, id, run);
    await store.create(id, entries());
    if (hasEnded(run.status)) return concluded();
  }

  const tenure = await Tenure.open(store, id);
  if (!tenure) throw new RunFailure(`Run ${id} is being driven by another process.`);
  const { job } = tenure;
  await tenure.during(() => (hasEnded(job.status) ? undefined : drive(tenure, workshop, signal)));
  if (!hasEnded(job.status) && !signal.aborted) throw new RunFailure(job.reason);
  return concluded();
}

/** Claiming a log and syncing it again and again can take longer than a whole run, so a run begins in memory. */
async function headStart({ store, workshop, signal }: Site, id: string, run: Run): Promise<void> {
  const data = await readData(store, id, run.setup);
  const driver = new RunDriver(
    run,
    localSources(localDriverOf(run.engine, run.setup, data), strategiesHere(run)),
  );
  const deadline = performance.now() + 1000 * HEAD_START_SECONDS;
  run.become(Status.RUNNING);
  try {
    while (!run.stopReason && !signal.aborted && performance.now() < deadline) {
      const spell = new Spell(workshop.spellMs);
      await driver.work(spell).finally(() => spell.close());
    }
    if (run.stopReason) await run.finish(() => History.open(store, id));
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    run.become(Status.FAILED, error.message);
  }
}

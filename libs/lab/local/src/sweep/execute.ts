import { Status } from '@isoline/contracts';
import { RunFailure } from '@isoline/core';
import { hasEnded, History, idWithin, type Store } from '@isoline/history';
import { localDriverOf, readData } from '@isoline/replay';
import {
  type Conclusion,
  conclusionOf,
  drive,
  type DriverFactory,
  localSources,
  type Run,
  RunDriver,
  RunWriter,
  startMember,
  work,
} from '@isoline/runtime';
import { type Design, isRepeatable } from '@isoline/spec';
import { strategiesHere } from '../sources';

/** A crash loses at most so much of a run that has yet to be stored. */
const HEAD_START_SECONDS = 1;

/** Where a sweep's runs are executed. */
export interface ExecutionContext {
  readonly store: Store;
  readonly sweep: string;
  readonly design: Design;
  readonly factory: DriverFactory;
  readonly signal: AbortSignal;
}

/** Takes one of a sweep's runs to its end in this thread, from wherever it stands. Gives nothing if interrupted. */
export async function execute(
  context: ExecutionContext,
  number: number,
): Promise<Conclusion | undefined> {
  const { store, sweep, design, factory, signal } = context;
  const id = idWithin(sweep, number);
  const concluded = async (): Promise<Conclusion | undefined> =>
    conclusionOf(await History.open(store, id), number);

  if ((await store.ids(id)).length === 0) {
    const { run, entries } = await startMember(store, sweep, design, number);
    const isBuiltIn = run.plannedWork[0].settings.every((settings) =>
      isRepeatable(run.setup, settings),
    );
    if (isBuiltIn && !run.stopReason) await headStart(context, id, run);
    await store.create(id, entries());
    if (hasEnded(run.status)) return concluded();
  }

  const writer = await RunWriter.open(store, id);
  if (!writer) throw new RunFailure(`Run ${id} is being driven by another process.`);
  const { job } = writer;
  await writer.during(() => (hasEnded(job.status) ? undefined : drive(writer, factory, signal)));
  if (!hasEnded(job.status) && !signal.aborted) throw new RunFailure(job.reason);
  return concluded();
}

/** To lock a log and sync it again and again can take longer than a whole run, so a run begins in memory. */
function headStart(
  { store, factory, signal }: ExecutionContext,
  id: string,
  run: Run,
): Promise<void> {
  const deadline = performance.now() + 1000 * HEAD_START_SECONDS;
  run.become(Status.RUNNING);
  return work({
    job: run,
    sliceMs: factory.sliceMs,
    async createDriver() {
      const local = localDriverOf(run.engine, run.setup, await readData(store, id, run.setup));
      return new RunDriver(run, localSources(local, strategiesHere(run).weigh));
    },
    checkIn: () => Promise.resolve(),
    isOver: () => signal.aborted || performance.now() > deadline,
    history: () => History.open(store, id),
  });
}

import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Status } from '@isoline/contracts';
import { InputError, IsolineError, lastingFailureIn } from '@isoline/core';
import { History, type Store } from '@isoline/history';
import { adviceAt } from '@isoline/lab';
import { readState } from '@isoline/replay';
import {
  amend,
  type Assignments,
  type Check,
  refuse,
  refusePastStops,
  replan,
  valueAt,
} from '@isoline/spec';
import { type CommandBody, RunWriter } from './driving/run-writer';
import type { Host } from './host';
import { Run } from './run';
import { applyPauses } from './status';

/** How long a resume waits for a lock that may be held only for a moment. */
const LOCK_MS = 1000;
/** How long a swap or a pause waits for the run's driver. */
const ANSWER_MS = 60_000;

/**
 * Amends a job that has no driver, and queues it. Returns false for a finished one that is told nothing
 * new. If it could not go on even so, this throws and stores nothing.
 */
export async function requeue(
  store: Store,
  id: string,
  set: Assignments,
  request: string,
  host: Pick<Host, 'check' | 'authorize'>,
  by?: string,
): Promise<boolean> {
  refuseSeed(set);
  // Reads every checksum, so that nothing is ever built on a damaged history.
  for await (const { commit } of (await History.open(store, id)).read({ payloads: true })) {
    if (
      commit.events.some(
        ({ kind }) => kind.$case === 'transition' && kind.value.request === request,
      )
    )
      return true;
  }
  const writer = await lockSoon(store, id);
  return writer.during(async () => {
    const { job } = writer;
    await writer.applyCommands();
    if (job.status === Status.FAILED && lastingFailureIn(job.reason) === 'outOfStep')
      throw new InputError(`Run ${id} cannot go on. ${job.reason}`);
    const hasFinished = job.status === Status.FINISHED;
    if (hasFinished && !changes(job, set)) return false;
    if (Object.keys(set).length > 0) job.amend(set, { by, check: await host.check() });
    if (job instanceof Run) refusePastStops(set, job.population);
    if (hasFinished && job.stopReason)
      throw new InputError(
        `Run ${id} cannot go on, so nothing was changed. ${adviceAt(job.stopReason)}`,
      );
    host.authorize?.(job);
    job.become(Status.QUEUED, '', { request, by });
    return true;
  });
}

/** Returns the evaluation count at which the swap landed. The same command lands once, however often it is made. */
export async function swap(
  store: Store,
  id: string,
  set: Assignments,
  request: string,
  check: Check,
  by?: string,
): Promise<number> {
  if (Object.keys(set).length === 0)
    throw new InputError('Say what to swap, such as --set selection.strategy=rank.');
  refuseSeed(set);
  for (;;) {
    const history = await History.open(store, id);
    const last = await history.last();
    const { evaluations, generations } = last.standing;
    const { spec, setup, commands, status, reason } = await readState(history, last);
    const applied = commands.find((command) => command.id === request);
    if (applied) return applied.at;
    replan(setup, amend(spec, evaluations, set), evaluations, check);
    if (status === Status.FINISHED)
      throw new InputError(
        `Run ${id} has finished, so there is nothing to swap. Fork it or resume it; both take --set. ${adviceAt(reason)}`,
      );
    refusePastStops(set, { evaluations, generation: generations - 1 });
    await sendCommand(store, id, { swap: set, by }, request);
  }
}

/** Enqueues a command and waits until it has been dealt with, dealing with it here if the run has no driver. */
export async function sendCommand(
  store: Store,
  id: string,
  wish: CommandBody,
  request: string,
): Promise<void> {
  await store.enqueue(id, { id: request, body: JSON.stringify(wish) });
  const isWaiting = async (): Promise<boolean> =>
    (await store.commands(id)).some((waiting) => waiting.id === request);
  const deadline = Date.now() + ANSWER_MS;
  while (await isWaiting()) {
    if (Date.now() > deadline) {
      throw new IsolineError(
        `The driver of run ${id} does not answer. The request is stored, and will be applied when it does.`,
      );
    }
    const isApplied = !(await store.state(id)).hasWriter && (await applyHere(store, id, wish));
    if (!isApplied) await setTimeout(15);
  }
  // A sweep's driver stops the runs in flight before it lets go.
  while ('pause' in wish && Date.now() < deadline && (await isPausingSweep(store, id)))
    await setTimeout(15);
}

/** Returns false if another process has taken the job's lock. */
async function applyHere(store: Store, id: string, wish: CommandBody): Promise<boolean> {
  if ('pause' in wish) {
    const log = await store.lock(id);
    if (log) await applyPauses({ store, id, log }).finally(() => log.release());
    return log !== undefined;
  }
  const writer = await RunWriter.open(store, id);
  await writer?.during(() => writer.applyCommands());
  return writer !== undefined;
}

async function isPausingSweep(store: Store, id: string): Promise<boolean> {
  const history = await History.open(store, id);
  const { runs, status } = (await history.last()).standing;
  return history.hasWriter && runs !== undefined && status === Status.PAUSED;
}

async function lockSoon(store: Store, id: string): Promise<RunWriter> {
  for (
    const deadline = Date.now() + LOCK_MS;
    Date.now() < deadline;
    await setTimeout(10 + 40 * Math.random())
  ) {
    const writer = await RunWriter.open(store, id);
    if (writer) return writer;
  }
  throw new IsolineError(
    `Run ${id} is already being driven by another process. Watch it, swap its settings, or pause it first.`,
  );
}

/** Whether `set` says anything that a job's spec and present settings do not. */
function changes(job: RunWriter['job'], set: Assignments): boolean {
  if (!(job instanceof Run)) return Object.keys(set).length > 0;
  const present = { ...job.engine.settings, stop: job.state.spec.stop };
  return Object.entries(set).some(
    ([path, value]) => !isDeepStrictEqual(valueAt(present, path), value),
  );
}

function refuseSeed(set: Assignments): void {
  if ('seed' in set)
    refuse(
      ['seed'],
      'cannot change in a run. Fork the run with --set seed=N to see another future.',
    );
}

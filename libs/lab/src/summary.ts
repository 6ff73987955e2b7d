import { Status as Stored } from '@isoline/contracts';
import { type Commit, createdAt, type History } from '@isoline/history';
import { spaceOf } from '@isoline/landscapes';
import { ledgerOf } from './ledger';
import type { Status, Summary } from './lab';

/** A run that has been queued for this long without a driver has lost the process that was to start it. */
const LAUNCH_MS = 10_000;

export const STATUSES: Record<Stored, Status> = {
  [Stored.UNSPECIFIED]: 'failed',
  [Stored.QUEUED]: 'queued',
  [Stored.RUNNING]: 'running',
  [Stored.PAUSED]: 'paused',
  [Stored.INTERRUPTED]: 'interrupted',
  [Stored.FINISHED]: 'finished',
  [Stored.FAILED]: 'failed',
};

export const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** A driver that is killed records nothing, so the status depends on whether the run still has a writer. */
export function statusOf(
  { standing, time }: Commit,
  hasWriter: boolean,
  relaunches: boolean,
): Status {
  const status = STATUSES[standing.status];
  if (hasWriter) return status;
  if (status === 'running') return relaunches ? 'queued' : 'interrupted';
  return status === 'queued' && !relaunches && Date.now() - time > LAUNCH_MS
    ? 'interrupted'
    : status;
}

/** Reads the first commit and the last, and no births. */
export async function summarize(history: History, relaunches: boolean): Promise<Summary> {
  const [first, last] = await Promise.all([history.commit(0), history.last()]);
  const { problem } = history.decoding(0, () => ledgerOf(first.events)).setup;
  const {
    reason,
    seed,
    evaluations,
    generations,
    hitAt,
    best,
    digest,
    strategy,
    progress,
    seconds,
    parent,
  } = last.standing;
  const status = statusOf(last, history.hasWriter, relaunches);
  const genomes = spaceOf(problem).encoding(1);
  if (best) genomes.fromBytes(0, best.genome);
  return {
    id: history.id,
    status,
    stopReason: status === 'finished' ? reason : null,
    message: (status !== 'finished' && reason) || null,
    seed,
    evaluations,
    generations: Math.max(0, generations - 1),
    hitAt: hitAt ?? null,
    best: best
      ? { fitness: best.fitness, genome: genomes.toText(0), evaluation: best.evaluation }
      : null,
    digest: toHex(digest),
    helixAge: null,
    problem,
    strategy,
    progress,
    seconds,
    parent: parent || null,
    createdAt: new Date(createdAt(history.id)).toISOString(),
  };
}

/** Keeps a run that cannot be read in the list, with the reason. */
export function unreadable(id: string, message: string): Summary {
  return {
    ...{
      id,
      status: 'failed',
      stopReason: null,
      message,
      seed: 0,
      evaluations: 0,
      generations: 0,
      hitAt: null,
      best: null,
    },
    ...{
      digest: '',
      helixAge: null,
      problem: null,
      strategy: '',
      progress: 0,
      seconds: 0,
      parent: null,
    },
    createdAt: new Date(createdAt(id)).toISOString(),
  };
}

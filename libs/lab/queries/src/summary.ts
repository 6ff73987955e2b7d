import { Standing, Status as Stored } from '@isoline/contracts';
import {
  type Commit,
  createdAt,
  type History,
  type Labels,
  NO_LABELS,
  type Store,
  sweepOf,
} from '@isoline/history';
import type { Status, Summary } from '@isoline/lab';
import type { Instance } from '@isoline/landscapes';
import { idsOf } from '@isoline/observability';
import { algorithmIn, readProblem } from '@isoline/replay';
import { championOf } from './champions';
import { utilizationOf } from './utilization';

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
  { standing, time }: Pick<Commit, 'standing' | 'time'>,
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
  const [, last, labels] = await Promise.all([
    history.commit(0),
    history.last(),
    labelsOf(history.store, history.id),
  ]);
  const problem = last.standing.runs ? null : await readProblem(history);
  return summaryOf(
    history.id,
    problem,
    last.standing,
    statusOf(last, history.hasWriter, relaunches),
    labels,
    history.owner,
  );
}

/** A sweep's run has the sweep's tags, and no labels of its own. */
export async function labelsOf(store: Store, id: string): Promise<Labels> {
  const sweep = sweepOf(id);
  const labels = await store.labels.get(sweep ?? id);
  return sweep ? { ...NO_LABELS, tags: labels.tags } : labels;
}

export function summaryOf(
  id: string,
  problem: Instance | null,
  standing: Standing,
  status: Status,
  labels: Labels = NO_LABELS,
  owner?: string,
): Summary {
  const { reason, seed, evaluations, generations, hitAt, best, strategy, progress, seconds, runs } =
    standing;
  const { front } = standing;
  return {
    id,
    ...labels,
    owner: owner ?? null,
    steeredBy: standing.steeredBy,
    status,
    stopReason: status === 'finished' ? reason : null,
    message: (status !== 'finished' && reason) || null,
    seed,
    evaluations,
    generations: Math.max(0, generations - 1),
    hitAt: hitAt ?? null,
    best: best && problem && !front ? championOf(problem, best) : null,
    hypervolume: front?.hypervolume ?? null,
    front: front ? { size: front.size, reference: front.reference } : null,
    digest: toHex(standing.digest),
    helixAge: standing.helixAge ?? null,
    failures: standing.failures,
    problem,
    algorithm: problem ? algorithmIn(standing) : '',
    strategy,
    progress,
    seconds,
    ...utilizationOf(problem, standing),
    parent: standing.parent || null,
    sweep: sweepOf(id) ?? null,
    runs: runs ?? null,
    createdAt: new Date(createdAt(id)).toISOString(),
    traceId: idsOf(standing.trace).trace_id ?? null,
  };
}

/** Keeps a run that cannot be read in the list, with the reason. */
export const unreadable = (id: string, reason: string, labels?: Labels, owner?: string): Summary =>
  summaryOf(id, null, { ...Standing.decode(new Uint8Array()), reason }, 'failed', labels, owner);

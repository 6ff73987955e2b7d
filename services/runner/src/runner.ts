import { setTimeout } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { IsolineError, messageOf } from '@isoline/core';
import { NotFoundError, sweepOf } from '@isoline/history';
import type { MongoStore } from '@isoline/mongo-store';
import { idsOf, observer, type Trace } from '@isoline/observability';
import type { Bus, Room, ServiceContext } from '@isoline/service-host';
import { HeldJob } from './held-job';
import type { Lanes } from './lanes';
import { givingWay } from './shares';
import { mayStart } from './trials';

/** A few at a time, so that a burst of runs is spread over the runners. */
const MAX_DEQUEUED = 16;
/** Runs that wait for a service leave room for others, up to so many times the usual number. */
const MAX_OVERCOMMIT = 8;
/** A run that has waited so long is behind others in the queue. */
export const OVERDUE_MS = 300;

/** Decides which runs this process takes, and holds them until they stop or it does. */
export class Runner {
  private readonly jobs = new Map<HeldJob, Promise<void>>();
  /** The latest for each id. One that has lost its lease can outlast the next one's start. */
  private readonly latest = new Map<string, HeldJob>();
  private readonly claims = new Set<Promise<unknown>>();

  constructor(
    private readonly context: ServiceContext,
    private readonly store: MongoStore,
    private readonly bus: Bus,
    private readonly lanes: Lanes,
  ) {
    observer.metrics?.gauge(
      'isoline.runs.working',
      'Runs that go forward.',
      () => this.working().length,
    );
    observer.metrics?.gauge(
      'isoline.runs.waiting',
      'Runs that wait for a service.',
      () => [...this.jobs.keys()].filter(({ isWaiting }) => isWaiting).length,
    );
  }

  get room(): Room {
    const isShort = process.memoryUsage.rss() > this.context.settings.RUNNER_MEGABYTES * 1e6;
    if (isShort && this.working().length > 0) return 'memory';
    return this.places() > 0 ? 'free' : 'runs';
  }

  traceOf(id: string): Trace | undefined {
    return this.latest.get(id)?.appendTrace;
  }

  /** Takes runs in the order of the queue, while there is room. */
  async claimQueued(): Promise<void> {
    if (this.room !== 'free') return setTimeout(20);
    for await (const { id, trace } of this.bus.dequeue(Math.min(this.places(), MAX_DEQUEUED))) {
      if (this.context.signal.aborted || this.places() <= 0) this.bus.enqueue(id, { trace });
      else void this.claim(id, trace);
    }
    await Promise.all(this.claims);
  }

  /** Takes runs that would otherwise wait behind a sweep, which gives up places for them if need be. */
  async claimOverdue(): Promise<void> {
    const runs = (): HeldJob[] => this.working().filter((job) => !leaving.has(job));
    const leaving = new Set<HeldJob>();
    if (!runs().some(({ id }) => sweepOf(id))) return;
    const overdue = await this.store.logs.overdue(OVERDUE_MS, MAX_DEQUEUED);
    const claimed: { id: string }[] = [];
    const claims = [];
    for (const id of overdue) {
      const other = givingWay(id, [...claimed, ...runs()]);
      if (!(other instanceof HeldJob) || this.context.signal.aborted) continue;
      const isFull = this.room !== 'free';
      if (isFull) leaving.add(other);
      claimed.push({ id });
      claims.push(this.claim(id).then((isHeld) => isHeld && isFull && other.leave()));
    }
    await Promise.all(claims);
  }

  /** Queues each run again, for another runner. */
  async close(): Promise<void> {
    await Promise.all(this.claims);
    for (const job of this.jobs.keys()) job.leave();
    await Promise.all(this.jobs.values());
  }

  private places(): number {
    const { RUNNER_RUNS } = this.context.settings;
    const places = Math.min(
      RUNNER_RUNS - this.working().length,
      MAX_OVERCOMMIT * RUNNER_RUNS - this.jobs.size,
    );
    return places - this.claims.size;
  }

  private working(): HeldJob[] {
    return [...this.jobs.keys()].filter((job) => !(job.isSweep || job.isWaiting || job.isLeaving));
  }

  /** A claim that fails loses nothing: the gateway enqueues the run again. */
  private claim(id: string, launch?: Trace): Promise<boolean | void> {
    const claim = this.store
      .lock(id)
      .then(async (log) => {
        this.claims.delete(claim);
        if (!log) return false;
        const others = log.lapses > 0 ? [...this.jobs.keys()].map(({ lapses }) => lapses) : [];
        if (!mayStart(log.lapses, others)) return log.release();
        const job = new HeldJob(this.store, id, log, this.context.signal);
        this.jobs.set(job, this.drive(job, launch));
        return true;
      })
      .catch((error: unknown) => {
        this.claims.delete(claim);
        this.report(id, launch, error);
      });
    this.claims.add(claim);
    return claim;
  }

  private async drive(job: HeldJob, launch: Trace | undefined): Promise<void> {
    const { id } = job;
    const { log } = this.context;
    this.latest.set(id, job);
    log.debug({ run: id, ...idsOf(launch) }, 'Took a run up');
    try {
      const { status, reason, trace } = await job.drive(this.lanes, launch);
      if (status === Status.QUEUED) this.bus.enqueue(id);
      const level = reason && status !== Status.FINISHED ? 'warn' : 'debug';
      log[level]({ run: id, reason, ...idsOf(trace) }, 'Let a run go');
    } catch (error) {
      this.report(id, launch, error);
    }
    this.jobs.delete(job);
    if (this.latest.get(id) === job) this.latest.delete(id);
  }

  private report(run: string, trace: Trace | undefined, error: unknown): void {
    const log = this.context.log.child({ run, ...idsOf(trace) });
    if (error instanceof NotFoundError) log.debug('The run was removed');
    else if (error instanceof IsolineError) log.warn(`Lost a run: ${messageOf(error)}`);
    else log.error({ err: error }, 'Lost a run');
  }
}

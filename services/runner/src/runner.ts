import { setTimeout } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { IsolineError, messageOf } from '@isoline/core';
import { GoneError, type Store } from '@isoline/history';
import { drive, isUnderWay, Run, Tenure, type Workshop } from '@isoline/lab/inside';
import type { Bus, Context } from '@isoline/platform';

/** A few at a time, so that a burst of runs is spread over the runners. */
const HINTS = 16;
/** Runs that wait for a service leave room for others, up to so many times the usual number. */
const OVERBOOKING = 8;

/** Claims the runs that the queue hints at, and drives them until they stop or the runner does. */
export class Runner {
  private readonly tenures = new Map<Tenure, Promise<void>>();
  private taking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: Context,
    private readonly store: Store,
    private readonly bus: Bus,
    private readonly workshop: Workshop,
  ) {}

  async takeSome(): Promise<void> {
    const room = this.room();
    if (room <= 0) return setTimeout(20);
    const claims: Promise<void>[] = [];
    try {
      for await (const id of this.bus.hints(Math.min(room, HINTS))) {
        if (this.context.signal.aborted) this.bus.hint(id);
        else claims.push(this.claim(id));
        this.taking = Promise.all(claims);
      }
    } finally {
      await this.taking;
    }
  }

  /** The signal has told each driver to queue its run again, for another runner. */
  async close(): Promise<void> {
    await this.taking;
    await Promise.all(this.tenures.values());
  }

  private room(): number {
    const { RUNNER_RUNS, RUNNER_MEGABYTES } = this.context.settings;
    const working = [...this.tenures.keys()].filter(
      ({ job }) => job instanceof Run && job.reason === '',
    ).length;
    if (working > 0 && process.memoryUsage.rss() > RUNNER_MEGABYTES * 1e6) return 0;
    return Math.min(RUNNER_RUNS - working, OVERBOOKING * RUNNER_RUNS - this.tenures.size);
  }

  /** A claim that fails loses nothing: the gateway hints again. */
  private async claim(id: string): Promise<void> {
    try {
      const tenure = await Tenure.open(this.store, id);
      if (tenure) this.tenures.set(tenure, this.hold(tenure));
    } catch (error) {
      this.report(id, error);
    }
  }

  private async hold(tenure: Tenure): Promise<void> {
    const { id, job } = tenure;
    const { log, signal } = this.context;
    log.debug({ run: id }, 'Took a run up');
    try {
      await tenure.during(() =>
        isUnderWay(job.status) ? drive(tenure, this.workshop, signal) : tenure.serveRequests(),
      );
      if (job.status === Status.QUEUED) this.bus.hint(id);
      log[job.status === Status.FAILED ? 'warn' : 'debug'](
        { run: id, reason: job.reason },
        'Let a run go',
      );
    } catch (error) {
      this.report(id, error);
    }
    this.tenures.delete(tenure);
  }

  private report(run: string, error: unknown): void {
    const { log } = this.context;
    if (error instanceof GoneError) log.debug({ run }, 'The run was removed');
    else if (error instanceof IsolineError) log.warn({ run }, `Lost a run: ${messageOf(error)}`);
    else log.error({ run, err: error }, 'Lost a run');
  }
}

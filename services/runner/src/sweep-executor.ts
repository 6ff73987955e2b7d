import { setTimeout } from 'node:timers/promises';
import { RunFailure } from '@isoline/core';
import { History, idWithin, isUnderWay, type Store } from '@isoline/history';
import { type Conclusion, conclusionOf, startMember, type SweepExecutor } from '@isoline/runtime';
import type { Remote } from '@isoline/service-host';
import type { Design } from '@isoline/spec';
import type { RunnerFunctions } from './protocol';

const POLL_MS = 200;

/** Puts a sweep's runs on the queue, so that every runner takes part. Those under way go on when it closes. */
export class ClusterExecutor implements SweepExecutor {
  private isClosed = false;
  private poll: Promise<Set<string>> | undefined;

  constructor(
    private readonly store: Store,
    private readonly runner: Remote<RunnerFunctions>,
    private readonly sweep: string,
    private readonly design: Design,
    readonly size: number,
  ) {}

  async execute(number: number): Promise<Conclusion | undefined> {
    const { store, runner, sweep } = this;
    const id = idWithin(sweep, number);
    await store.create(id, (await startMember(store, sweep, this.design, number)).entries());
    await runner.enqueue(id);
    for (let wasRequeued = false; !this.isClosed;) {
      if ((await this.nextPoll()).has(id)) continue;
      const history = await History.open(store, id);
      const conclusion = await conclusionOf(history, number);
      if (conclusion) return conclusion;
      const { status, reason } = (await history.last()).standing;
      if (isUnderWay(status)) continue;
      // A run that stops short with a reason was parked, or paused for want of space. It gets one more try.
      if (reason && wasRequeued) throw new RunFailure(`Run ${id} has stopped. ${reason}`);
      if (!this.isClosed && (await runner.requeue(id))) wasRequeued = true;
    }
    return undefined;
  }

  close(): Promise<void> {
    return Promise.resolve(void (this.isClosed = true));
  }

  /** The runs that have yet to stop. One query serves all that are in flight. */
  private nextPoll(): Promise<Set<string>> {
    return (this.poll ??= setTimeout(POLL_MS).then(async () => {
      this.poll = undefined;
      return new Set(await this.runner.unsettledRunsOf(this.sweep));
    }));
  }
}

import type { EvaluationResult } from './results';
import type { Candidate, Worker } from './worker';

export interface Batch {
  readonly candidates: readonly Candidate[];
  /** The candidates that are still to do, by index. What `onResults` puts at its front is done next. */
  readonly queue: number[];
  readonly timeoutSeconds?: number;
  /** The worker waits for it before it gets more. If it throws, the batch ends. */
  onResults(
    indices: readonly number[],
    results: readonly EvaluationResult[],
    milliseconds: number,
  ): Promise<void> | void;
}

/** So many workers at most, each started when it is first needed. */
export class Pool {
  private readonly all: Worker[] = [];
  private readonly idle: Worker[] = [];
  private readonly waiting: ((worker: Worker) => void)[] = [];
  private isClosed = false;
  /** How many workers are evaluating, since when, and the sums until then. */
  private busy = 0;
  private changedAt = 0;
  private usage = { busySeconds: 0, activeSeconds: 0 };

  /**
   * @param chunk How many genomes a worker is given at first. With Infinity it always gets all there are.
   * @param chunkMs Later it is given as many as it answers in about this time. So one that is slower gets one.
   */
  constructor(
    private readonly createWorker: () => Worker,
    private readonly size: number,
    protected chunk = 1,
    private readonly chunkMs = 1,
  ) {}

  /** How many can evaluate at once, as of the last `countWorkers`. */
  get workers(): number {
    return this.size;
  }

  /** For a pool whose workers are elsewhere, and come and go. */
  countWorkers(): Promise<void> {
    return Promise.resolve();
  }

  get started(): number {
    return this.all.length;
  }

  /** Since the last take: the time spent evaluating, summed over the workers, and the time in which any of them was. */
  takeUsage(): Pool['usage'] {
    this.count(0);
    const { usage } = this;
    this.usage = { busySeconds: 0, activeSeconds: 0 };
    return usage;
  }

  /** Resolves once the batch's queue is empty. After a failure, it first waits for the answers that are under way. */
  async work(batch: Batch, workers = this.size): Promise<void> {
    const share = Math.ceil(batch.queue.length / workers);
    const draining = Array.from({ length: Math.min(workers, batch.queue.length) }, () =>
      this.drain(batch, share),
    );
    await settleAll(draining);
  }

  /** Rejects if a worker turns out to have been untrustworthy. */
  async close(): Promise<void> {
    this.isClosed = true;
    await settleAll(this.all.splice(0).map((worker) => worker.close()));
  }

  private async drain(batch: Batch, share: number): Promise<void> {
    const { candidates, queue } = batch;
    const worker =
      this.idle.pop() ??
      (this.all.length < this.size
        ? this.addWorker()
        : await new Promise<Worker>((resolve) => this.waiting.push(resolve)));
    try {
      while (queue.length > 0 && !this.isClosed) {
        const indices = queue.splice(0, Math.min(this.chunk, share));
        const start = this.count(1);
        let results: EvaluationResult[];
        try {
          results = await worker.ask(
            indices.map((index) => candidates[index]),
            batch.timeoutSeconds,
          );
        } finally {
          this.count(-1);
        }
        const milliseconds = this.changedAt - start;
        if (this.isClosed) return;
        queue.unshift(...indices.splice(results.length));
        if (this.chunk < Infinity)
          this.chunk = Math.max(
            1,
            Math.min(
              4 * this.chunk,
              4096,
              Math.floor((this.chunkMs * results.length) / milliseconds),
            ),
          );
        await batch.onResults(indices, results, milliseconds);
      }
    } catch (error) {
      batch.queue.length = 0;
      throw error;
    } finally {
      const next = this.waiting.shift();
      if (next) next(worker);
      else this.idle.push(worker);
    }
  }

  /** Changes the count of busy workers, and returns the time. */
  private count(change: number): number {
    const now = performance.now();
    const seconds = (now - this.changedAt) / 1000;
    this.usage.busySeconds += this.busy * seconds;
    if (this.busy > 0) this.usage.activeSeconds += seconds;
    this.busy += change;
    return (this.changedAt = now);
  }

  private addWorker(): Worker {
    this.all.push(this.createWorker());
    return this.all.at(-1)!;
  }
}

/** Throws the first failure, but only once all have ended. */
async function settleAll(promises: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(promises))
    if (result.status === 'rejected') throw result.reason;
}

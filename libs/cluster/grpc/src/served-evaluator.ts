import type { Candidates, Fitness } from '@isoline/contracts';
import { UnavailableError } from '@isoline/core';
import { Pool, type Worker } from '@isoline/external';
import { LRUCache } from 'lru-cache';
import { candidatesFromWire, emptyFitness, writeResult } from './evaluation-wire';

/** Answers whose callers have gone are kept for the next ones, so many and so long. */
const UNCLAIMED = { max: 10_000, ttl: 86_400_000 };

/** The evaluation of one request's candidates. */
interface Job {
  readonly fitness: Promise<Fitness>;
  callers: number;
  /** Withdraws it, unless a worker has begun. */
  dropIfWaiting(): void;
}

/**
 * Answers a cluster's runners through so many of a user's workers. An evaluation that has begun
 * outlives its call, so that the runner that takes the run over need not have it begun again.
 */
export class ServedEvaluator {
  private readonly pool: Pool;
  private readonly underWay = new Map<string | symbol, Job>();
  private readonly unclaimed = new LRUCache<string, Fitness>(UNCLAIMED);

  constructor(
    createWorker: () => Worker,
    workers: number,
    private readonly timeoutSeconds?: number,
  ) {
    this.pool = new Pool(() => selfRenewing(createWorker), workers);
  }

  /** Of the requests that it is working on, or has an answer to. */
  get keys(): string[] {
    return [...this.underWay.keys(), ...this.unclaimed.keys()].filter(
      (key) => typeof key === 'string',
    );
  }

  async answer(sent: Candidates, signal: AbortSignal): Promise<Fitness> {
    const known = this.unclaimed.get(sent.key);
    this.unclaimed.delete(sent.key);
    if (known) return known;
    signal.throwIfAborted();
    const job = this.underWay.get(sent.key) ?? this.begin(sent);
    job.callers++;
    const leave = (): unknown => --job.callers === 0 && job.dropIfWaiting();
    signal.addEventListener('abort', leave);
    return job.fitness.finally(() => signal.removeEventListener('abort', leave));
  }

  /** Tells the callers of what has not begun to ask another replica. */
  dropWaiting(): void {
    for (const job of this.underWay.values()) job.dropIfWaiting();
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private begin(sent: Candidates): Job {
    const key = sent.key || Symbol();
    const candidates = candidatesFromWire(sent);
    const [queue, fitness] = [[...candidates.keys()], emptyFitness(candidates.length)];
    let [due, drop] = [candidates.length, (): void => undefined];
    const ended = new Promise<void>((resolve, reject) => {
      drop = () => reject(new UnavailableError('The evaluator is stopping.'));
      this.pool
        .work({
          candidates,
          queue,
          timeoutSeconds: this.timeoutSeconds,
          onResults(indices, results) {
            results.forEach((result, at) => writeResult(fitness, indices[at], result));
            due -= results.length;
            // Nobody could ever claim the rest.
            if (job.callers === 0 && !sent.key) queue.length = 0;
          },
        })
        .then(() => (due === 0 ? resolve() : drop()), reject);
    });
    const job: Job = {
      callers: 0,
      fitness: ended
        .finally(() => this.underWay.delete(key))
        .then(() => {
          if (job.callers === 0 && sent.key) this.unclaimed.set(sent.key, fitness);
          return fitness;
        }),
      dropIfWaiting() {
        if (queue.length < candidates.length) return;
        queue.length = 0;
        drop();
      },
    };
    this.underWay.set(key, job);
    return job;
  }
}

/** A worker that has gone wrong fails its own request, and is replaced. */
function selfRenewing(createWorker: () => Worker): Worker {
  let worker = createWorker();
  return {
    async ask(candidates, timeoutSeconds) {
      try {
        return await worker.ask(candidates, timeoutSeconds);
      } catch (error) {
        await worker.close().catch(() => undefined);
        worker = createWorker();
        throw error;
      }
    },
    close: () => worker.close(),
  };
}

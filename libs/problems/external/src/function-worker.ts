import { messageOf } from '@isoline/core';
import { type EvaluationResult, type Measurement, resultOf } from './results';
import { waitAtMost } from './wait';
import type { Candidate, Worker } from './worker';

export interface FitnessFunction {
  (candidate: Candidate): Answer | PromiseLike<Answer>;
  /** For a function in another process: the results of the first one or more, in one round trip. It is used where there is no timeout. */
  readonly several?: (candidates: readonly Candidate[]) => Promise<EvaluationResult[]>;
}
/** What a fitness function gives: a fitness, that or several objectives with more, or why there is none. */
export type Answer =
  | number
  | Omit<Measurement, 'objectives'>
  | (Omit<Measurement, 'fitness'> & { readonly objectives: readonly number[] })
  | { readonly error: string };

const TIMED_OUT = Symbol('timed out');

/** A function in this process. A timeout gives up on a promise, and cannot stop a synchronous call. */
export class FunctionWorker implements Worker {
  private abandon: (() => void) | undefined;

  constructor(private readonly fitness: FitnessFunction) {}

  async ask(
    candidates: readonly Candidate[],
    timeoutSeconds: number | undefined,
  ): Promise<EvaluationResult[]> {
    if (this.fitness.several && timeoutSeconds === undefined)
      return this.fitness.several(candidates);
    const results: EvaluationResult[] = [];
    for (const candidate of candidates) {
      try {
        let value: unknown = this.fitness(candidate);
        if (typeof value === 'object') value = await this.within(timeoutSeconds, value);
        if (value === TIMED_OUT)
          return [...results, { cause: `it gave no answer in ${timeoutSeconds} s`, stderr: '' }];
        results.push(resultOf(value));
      } catch (error) {
        results.push({
          cause: `it threw: ${messageOf(error)}`,
          stderr: (error as Error | null)?.stack ?? '',
        });
      }
    }
    return results;
  }

  close(): Promise<void> {
    return Promise.resolve(this.abandon?.());
  }

  private within(seconds = Infinity, promise: unknown): Promise<unknown> {
    return waitAtMost<unknown>(1000 * seconds, TIMED_OUT, (resolve, reject) => {
      this.abandon = () => resolve(TIMED_OUT);
      Promise.resolve(promise).then(resolve, reject);
    });
  }
}

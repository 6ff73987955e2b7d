import { type Candidates, EvaluationServiceDefinition, type Fitness } from '@isoline/contracts';
import { RunFailure } from '@isoline/core';
import { connect, type Destination } from '@isoline/grpc';
import { type DriveTrace, observer, SpanSampler } from '@isoline/observability';
import pLimit from 'p-limit';
import type { Versioned } from './batching-client';

/** An evaluator has time limits of its own, so it gets as long as a timer can wait. */
const DEADLINE_SECONDS = 24 * 86_400;
/** Well below the streams that a connection can carry, so that a probe always has room. */
const MAX_CALLS = 1024;

/** What the replicas of an evaluator say of themselves. */
export interface Survey {
  /** Of all replicas together. It is 0 where they take whole batches. */
  readonly workers: number;
  /** By the key of a request that has been begun, the replica that has it. */
  readonly begun: ReadonlyMap<string, string>;
}

/** A user's evaluator. Its evaluations cost more than a call does, so runs share none, and none waits for another. */
export class RegisteredEvaluator {
  readonly connection;
  private readonly spanSampler = observer.tracing && new SpanSampler();
  private readonly limit = pLimit(MAX_CALLS);

  constructor(
    private readonly name: string,
    destination: Destination,
  ) {
    this.connection = connect(EvaluationServiceDefinition, `The evaluator ${name}`, destination);
  }

  async survey(): Promise<Survey> {
    const begun = new Map<string, string>();
    let workers = 0;
    const asking = (await this.connection.replicas.addresses()).map(async (replica) => {
      const description = await this.connection.describe({}, { replica, part: this.name });
      workers += description.workers;
      for (const key of description.keys) begun.set(key, replica);
    });
    // One that cannot describe itself may still evaluate.
    await Promise.allSettled(asking);
    return { workers, begun };
  }

  async evaluate(
    candidates: Candidates,
    { trace, ...options }: { trace?: DriveTrace; replica?: string; signal: AbortSignal },
  ): Promise<Versioned<Fitness>> {
    const { fitness, version } = await this.limit(() =>
      this.connection.evaluate(
        { candidates: [candidates] },
        {
          ...options,
          seconds: DEADLINE_SECONDS,
          part: this.name,
          cause: this.spanSampler?.pick([{ trace }]),
        },
      ),
    );
    if (fitness.length !== 1)
      throw new RunFailure(`It gave ${fitness.length} answers to one request.`);
    return { result: fitness[0], version };
  }
}

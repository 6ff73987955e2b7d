import { Batcher } from '@isoline/calls';
import { RunFailure, UnavailableError } from '@isoline/core';
import { type CallTelemetry, type Connection, type Replicas, TokenError } from '@isoline/grpc';
import { ENGINE_VERSION } from '@isoline/loop';
import { type DriveTrace, errorTypeOf, observer, SpanSampler } from '@isoline/observability';

/** A message costs as much as some dozens of steps, so runs wait to share one. */
const LIMITS = { calls: 8, items: 128, waitsUntilFull: true };

export type FromRun<Request> = Request & {
  readonly trace?: DriveTrace;
  /** A number of the run's own, which keeps it with one replica of a built-in service. */
  readonly shard?: number;
};

/** With the version of the service that worked it out. */
export interface Versioned<Result> {
  readonly result: Result;
  readonly version: string;
}

type Answer = Versioned<Float64Array>;

export type CallOptions = CallTelemetry & { readonly shard?: number };

/** One end of a stream to one replica, which knows what the other end has been sent. */
export interface StepStream<Request> {
  readonly isOpen: boolean;
  /** Gives nothing for a request that the replica declines, or for all. */
  send(requests: readonly Request[]): Promise<Versioned<(Float64Array | undefined)[]> | undefined>;
}

/**
 * A connection to one service, on which many runs' requests share a message. A built-in service is asked
 * on a stream. A plain call carries what it declines there, what is traced, and all that a user's service is asked.
 */
export abstract class BatchingClient<Request> {
  abstract readonly connection: { readonly replicas: Replicas; close(): void };
  private readonly spanSampler = observer.tracing && new SpanSampler();
  /** One for each replica. */
  private readonly batchers: Batcher<FromRun<Request>, Answer>[] = [];
  private readonly streams = new WeakMap<Connection, StepStream<Request>>();

  /** @param part The strategy or the evaluator, for the metrics. */
  constructor(
    private readonly method: 'SelectionService/Weigh' | 'EvaluationService/Evaluate',
    private readonly part: string,
    readonly isBuiltIn: boolean,
    private readonly bytesOf: (request: Request) => number,
  ) {}

  ask(request: FromRun<Request>): Promise<Answer> {
    const shard = this.isBuiltIn ? (request.shard ?? 0) % (this.connection.replicas.count || 1) : 0;
    this.batchers[shard] ??= new Batcher<FromRun<Request>, Answer>(
      (requests) => this.answer(requests, this.isBuiltIn ? shard : undefined),
      { ...LIMITS, bytesOf: this.bytesOf },
    );
    return this.batchers[shard].ask(request);
  }

  /** Gives a result for each request, in order. */
  protected abstract call(
    requests: Request[],
    options: CallOptions,
  ): Promise<Versioned<Float64Array[]>>;

  protected abstract openStream(connection: Connection): StepStream<Request>;

  private async answer(
    requests: FromRun<Request>[],
    shard: number | undefined,
  ): Promise<(Answer | Promise<Answer>)[]> {
    const options = { shard, part: this.part, cause: this.spanSampler?.pick(requests) };
    const streamed = this.isBuiltIn && !options.cause && (await this.stream(requests, shard));
    if (!streamed) return this.callTogether(requests, options);
    const { result: results, version } = streamed;
    this.checkVersion(version);
    const declined = requests.filter((_, index) => !results[index]);
    // The others do not wait for these.
    const called = declined.length > 0 ? this.callTogether(declined, options) : undefined;
    return requests.map((request, index) => {
      const result = results[index];
      return result ? { result, version } : called!.then((all) => all[declined.indexOf(request)]);
    });
  }

  private async stream(requests: Request[], shard: number | undefined) {
    const start = performance.now();
    let failure;
    try {
      return await this.connection.replicas.call(
        (connection) => {
          if (!this.streams.get(connection)?.isOpen)
            this.streams.set(connection, this.openStream(connection));
          return this.streams.get(connection)!.send(requests);
        },
        { shard },
      );
    } catch (error) {
      failure = errorTypeOf(error);
      throw error;
    } finally {
      observer.countCall?.(this.method, this.part, (performance.now() - start) / 1000, failure);
    }
  }

  /** Where the service refuses the call, each request is made alone, so that only those to blame fail. */
  private async callTogether(
    requests: Request[],
    options: CallOptions,
  ): Promise<(Answer | Promise<Answer>)[]> {
    try {
      const { result: results, version } = await this.call(requests, options);
      this.checkVersion(version);
      if (results.length !== requests.length)
        throw new RunFailure(
          `It gave ${results.length} answers to ${requests.length} populations.`,
        );
      return results.map((result) => ({ result, version }));
    } catch (error) {
      const isOutage = error instanceof UnavailableError || error instanceof TokenError;
      if (requests.length === 1 || isOutage) throw error;
      const untraced = { ...options, cause: undefined };
      return requests.map(async (request) => (await this.callTogether([request], untraced))[0]);
    }
  }

  /** Another engine version could give other births, so the runs wait for the upgrade to end. */
  private checkVersion(version: string): void {
    if (this.isBuiltIn && version !== String(ENGINE_VERSION))
      throw new UnavailableError(
        `${this.connection.replicas.peer} has engine version ${version}, and this runner has ${ENGINE_VERSION}.`,
      );
  }
}

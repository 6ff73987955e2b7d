import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Candidates } from '@isoline/contracts';
import { type Batch, type Candidate, type EvaluationResult, Pool } from '@isoline/external';
import { candidatesToWire, resultsFromWire } from '@isoline/grpc';
import type { Run, RunWriter } from '@isoline/runtime';
import type { RegisteredEvaluator, Survey } from './registered-evaluator';
import type { RetryState } from './retry-state';
import type { ServiceClients } from './service-clients';

/** A call carries as many candidates as are evaluated in about this time, so a slow one has its own. */
const CALL_MS = 100;
/** Replicas come and go, so they are counted again after so long. */
const SURVEY_MS = 10_000;

/**
 * One run's calls to a registered evaluator. Where the evaluator says how many workers it has, a batch
 * is spread over as many calls, and each answer is recorded as it comes. Any other is sent whole batches.
 */
export class ServicePool extends Pool {
  private readonly closing = new AbortController();
  private readonly openKeys = new Set<string>();
  private latest: { survey: Promise<Survey>; at: number } | undefined;
  private begun: Survey['begun'] = new Map();
  private surveyed = 0;

  constructor(
    private readonly name: string,
    private readonly writer: RunWriter,
    private readonly run: Run,
    private readonly clients: ServiceClients,
    private readonly retries: RetryState,
  ) {
    const ask = (candidates: readonly Candidate[]) => this.ask(candidates);
    super(() => ({ ask, close: () => Promise.resolve() }), Infinity, 1, CALL_MS);
    setMaxListeners(0, this.closing.signal);
  }

  /** An evaluator that does not say gets one call at a time, or from an asynchronous run as many as its batch. */
  override get workers(): number {
    const { asynchronous, settings } = this.run.engine;
    return this.surveyed || (asynchronous ? settings.batch : 1);
  }

  override async countWorkers(): Promise<void> {
    if (!this.latest || performance.now() - this.latest.at > SURVEY_MS)
      this.latest = { survey: this.call((client) => client.survey()), at: performance.now() };
    const { workers, begun } = await this.latest.survey;
    [this.surveyed, this.begun] = [workers, begun];
  }

  override async work(batch: Batch): Promise<void> {
    await this.countWorkers();
    if (this.surveyed === 0) this.chunk = Infinity;
    else if (this.chunk === Infinity) this.chunk = 1;
    return super.work(batch, this.surveyed || 1);
  }

  /** The evaluator hears that its callers have gone, and keeps their answers for the next. */
  override close(): Promise<void> {
    this.closing.abort();
    return super.close();
  }

  private async ask(candidates: readonly Candidate[]): Promise<EvaluationResult[]> {
    const { signal } = this.closing;
    const sent = candidatesToWire(candidates);
    const key = (sent.key = this.keyOf(sent));
    this.openKeys.add(key);
    const options = { signal, trace: this.writer.trace, replica: this.begun.get(key) };
    return this.call(async (client) => {
      const { result, version } = await client.evaluate(sent, options);
      if (!signal.aborted) this.run.consult('evaluator', this.name, version);
      return resultsFromWire(result, candidates.length);
    }).finally(() => this.openKeys.delete(key));
  }

  /** The same for the next runner. A point that is asked for twice at once is evaluated twice, since it may be noisy. */
  private keyOf(sent: Candidates): string {
    const hash = createHash('sha256')
      .update(this.writer.id)
      .update(Candidates.encode(sent).finish());
    const name = hash.digest('base64url').slice(0, 22);
    let copy = 0;
    while (this.openKeys.has(`${name}.${copy}`)) copy++;
    return `${name}.${copy}`;
  }

  private call<Result>(use: (client: RegisteredEvaluator) => Promise<Result>): Promise<Result> {
    const { name, retries, closing } = this;
    return retries.call(
      `The evaluator ${name} cannot be used. `,
      () => !closing.signal.aborted,
      async () => use(retries.watch(await this.clients.evaluator(name))),
    );
  }
}

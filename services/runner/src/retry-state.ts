import { retrying } from '@isoline/calls';
import { IsolineError, RunFailure, UnavailableError } from '@isoline/core';
import { type Replicas, TokenError } from '@isoline/grpc';

/** A shorter outage is not worth an event in the history. */
const MIN_OUTAGE_MS = 1000;
/** A strategy that takes longer is said to be waited for, though the call goes on. */
const SLOW_MS = 5000;

interface Service {
  readonly connection: { readonly replicas: Pick<Replicas, 'trouble'> };
}

/** Repeats one run's calls while a service is unavailable, and knows what the run waits for. */
export class RetryState {
  private outage: { reason: string; reportAt: number; isWanted: () => boolean } | undefined;
  private openCalls = 0;
  /** Of the latest call. */
  private calledAt = 0;
  private isWanted = (): boolean => false;
  private service: Service | undefined;
  private strategy: string | undefined;

  /** Why the run makes no progress, once that has lasted. */
  get waitsFor(): string | undefined {
    if (this.openCalls === 0) return undefined;
    const [{ outage, strategy }, now] = [this, performance.now()];
    if (outage?.isWanted() && now > outage.reportAt) return outage.reason;
    if (!this.isWanted() || now - this.calledAt < MIN_OUTAGE_MS) return undefined;
    const trouble = this.service?.connection.replicas.trouble;
    if (trouble) return `${trouble} The run waits for it, or for another replica.`;
    return strategy && now - this.calledAt > SLOW_MS
      ? `The strategy ${strategy} is slow to answer.`
      : undefined;
  }

  /** Names the service that the present call goes to. An evaluation may take any time, but not a strategy. */
  watch<Watched extends Service>(service: Watched, strategy?: string): Watched {
    this.strategy = strategy;
    return (this.service = service);
  }

  /** Tries for as long as the answer is wanted. A refusal fails the run, with `preface` before its message. */
  async call<Result>(
    preface: string,
    isWanted: () => boolean,
    ask: () => Promise<Result>,
  ): Promise<Result> {
    this.openCalls++;
    this.calledAt = performance.now();
    this.isWanted = isWanted;
    try {
      // Every step comes through here, so only a call that has failed pays for the retry loop.
      return await ask();
    } catch (error) {
      return await this.retry(error as Error, preface, isWanted, ask);
    } finally {
      this.openCalls--;
    }
  }

  private retry<Result>(
    first: Error,
    preface: string,
    isWanted: () => boolean,
    ask: () => Promise<Result>,
  ): Promise<Result> {
    const reportAt = this.waitsFor ? 0 : performance.now() + MIN_OUTAGE_MS;
    let own: RetryState['outage'];
    const forget = (): void => {
      if (this.outage === own) this.outage = undefined;
    };
    const attempt = (failures: number): Promise<Result> => {
      if (failures === 0 || !isWanted()) return Promise.reject(first);
      // An attempt that lasts has found its service, and may take hours.
      const timer = setTimeout(forget, MIN_OUTAGE_MS);
      return ask().finally(() => clearTimeout(timer));
    };
    return retrying(Infinity, attempt, {
      shouldRetry: ({ error }) => {
        if (!isWanted() || !(error instanceof IsolineError)) return false;
        if (!(error instanceof UnavailableError || error instanceof TokenError))
          throw new RunFailure(preface + error.message);
        this.outage = own = {
          reason: `${error.message} The run waits for it.`,
          reportAt,
          isWanted,
        };
        return true;
      },
    }).finally(forget);
  }
}

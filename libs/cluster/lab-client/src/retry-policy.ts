import { retrying } from '@isoline/calls';
import { UnavailableError } from '@isoline/core';
import { SilenceError } from '@isoline/grpc';

/** A server that has never answered may be the wrong address. */
const RETRY_SECONDS = { first: 5, later: 120 };
/** So many attempts take some seconds. */
const ATTEMPTS_BEFORE_NOTICE = 8;
/** A stream that stayed open so long was working, even if it had nothing to send. */
const HEALTHY_STREAM_MS = 30_000;

/** A call that is cut after so long was being worked on. */
const LONG_CALL_MS = 3000;
/** Enough for a rolling upgrade. A call that itself kills its server must not be made for ever. */
const MAX_RESTARTS = 5;

/** Repeats calls, and opens streams again, while a server is briefly unavailable. */
export class RetryPolicy {
  private readonly closing = new AbortController();
  private seconds = RETRY_SECONDS.first;

  /** @param notice Is told why a call is being repeated. */
  constructor(private readonly notice?: (message: string) => void) {}

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Ends the streams. */
  close(): void {
    this.closing.abort();
  }

  /** The time allowed starts anew when a long call is cut. */
  async call<Result>(call: (failures: number) => Promise<Result>): Promise<Result> {
    let [failures, restarts] = [0, 0];
    /** Gives nothing where a long call is cut. */
    const attempt = (): Promise<{ result: Result } | void> => {
      const start = Date.now();
      return call(failures++).then(
        (result) => ({ result }),
        (error: unknown) => {
          const wasCut = error instanceof UnavailableError && !(error instanceof SilenceError);
          if (!wasCut || Date.now() - start < LONG_CALL_MS || ++restarts > MAX_RESTARTS)
            throw error;
        },
      );
    };
    for (;;) {
      const answer = await retrying(this.seconds, attempt, {
        shouldRetry: ({ error }) => error instanceof UnavailableError && !this.isClosed,
        onFailedAttempt: ({ error, attemptNumber }) => {
          if (attemptNumber === ATTEMPTS_BEFORE_NOTICE && error instanceof UnavailableError)
            this.notice?.(`${error.message} Trying again…`);
        },
      });
      this.seconds = RETRY_SECONDS.later;
      if (answer) return answer.result;
    }
  }

  /** Opens a stream again whenever it is cut. The time allowed starts anew with each item. */
  async *stream<Item>(
    open: (signal: AbortSignal) => AsyncIterable<Item>,
    signal?: AbortSignal,
  ): AsyncGenerator<Item> {
    const ended = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    let current: { items: AsyncIterator<Item>; openedAt: number } | undefined;
    /** Gives nothing where a healthy stream is cut. */
    const read = (): Promise<IteratorResult<Item> | void> => {
      current ??= { items: open(ended)[Symbol.asyncIterator](), openedAt: Date.now() };
      const { items, openedAt } = current;
      return items.next().catch((error: unknown) => {
        current = undefined;
        const wasHealthy = Date.now() - openedAt > HEALTHY_STREAM_MS;
        if (!(wasHealthy && error instanceof UnavailableError)) throw error;
      });
    };
    try {
      for (;;) {
        const next = await retrying(this.seconds, read, { signal: ended });
        if (next?.done) return;
        if (next) yield next.value;
      }
    } catch (error) {
      signal?.throwIfAborted();
      if (!this.isClosed) throw error;
    } finally {
      await current?.items.return?.();
    }
  }
}

import { Status } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { History, LowSpaceError, type Request, type Store, type Writer } from '@isoline/history';
import type { Assignments } from '@isoline/spec';
import { Run } from './run';

/** The body of a request. */
export type Wish = { readonly swap: Assignments } | { readonly pause: true };

/** A spell as a run's only writer: it stores what the run records, and applies what others ask of it. */
export class Tenure {
  private appending: Promise<void> = Promise.resolve();

  private constructor(
    private readonly store: Store,
    private readonly writer: Writer,
    readonly id: string,
    readonly run: Run,
  ) {}

  /** Gives nothing while the run has another writer. */
  static async open(store: Store, id: string): Promise<Tenure | undefined> {
    const writer = await store.claim(id);
    if (!writer) return undefined;
    try {
      return new Tenure(store, writer, id, await Run.restore(await History.open(store, id)));
    } catch (error) {
      await writer.release();
      throw error;
    }
  }

  /** Runs an action, stores what it recorded, and gives up the claim whatever happens. */
  async during<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    try {
      const result = await action();
      await this.flush();
      return result;
    } finally {
      await this.appending.catch(() => undefined);
      await this.writer.release();
    }
  }

  /** What a driver does between spells of work. The run goes on while its commits are made durable. */
  async checkIn(): Promise<void> {
    await this.serveRequests();
    try {
      if (this.run.status === Status.RUNNING) this.writer.checkSpace();
    } catch (error) {
      if (!(error instanceof LowSpaceError)) throw error;
      this.run.become(Status.PAUSED, `${error.message} Free some space, then resume the run.`);
    }
    await this.append();
  }

  /** A request is dismissed only once its effect is durable, and the history remembers its id, so it is applied once. */
  async serveRequests(): Promise<void> {
    for (const request of await this.store.requests(this.id)) {
      if (!this.run.hasApplied(request.id) && this.run.status !== Status.FINISHED)
        this.apply(request);
      await this.flush();
      await this.writer.dismiss(request);
    }
  }

  finish(): Promise<void> {
    return this.run.finish(() => this.history());
  }

  /** With everything that the run has recorded so far. */
  async history(): Promise<History> {
    await this.flush();
    return History.open(this.store, this.id);
  }

  async flush(): Promise<void> {
    await this.append();
    await this.appending;
  }

  /** Waits for the append before, and starts the next. A failure surfaces at the next wait. */
  private async append(): Promise<void> {
    await this.appending;
    this.appending = this.writer.append(this.run.take());
    this.appending.catch(() => undefined);
  }

  private apply({ id, body }: Request): void {
    const wish = JSON.parse(body) as Wish;
    if ('pause' in wish) return this.run.become(Status.PAUSED, '', { request: id });
    try {
      this.run.amend(wish.swap, { request: id });
    } catch (error) {
      // Another change came first and made this one invalid. The asker sees that it was dropped, and says why.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

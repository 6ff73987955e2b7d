import { Commit, Status } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import {
  type Command,
  type Entry,
  hasEnded,
  History,
  type LogWriter,
  LowSpaceError,
  type Store,
  sweepOf,
} from '@isoline/history';
import { DriveTrace, errorTypeOf, observer, type Trace } from '@isoline/observability';
import { isSweep } from '@isoline/replay';
import type { Assignments } from '@isoline/spec';
import { Run } from '../run';
import { Sweep } from '../sweep/sweep';

/** What a command asks for, and on a cluster who asks. */
export type CommandBody = ({ readonly swap: Assignments } | { readonly pause: true }) & {
  readonly by?: string;
};

/** So many of a sweep's runs appear in its trace. The rest have no spans. */
const TRACED_MEMBERS = 16;

/** The only writer of a run or sweep, while it holds the lock. It stores what the job records, and applies what others ask of it. */
export class RunWriter {
  trace: DriveTrace | undefined;
  /** Hears what is handed to the store. */
  onCommit: ((commit: Commit) => void) | undefined;
  private appending: Promise<void> = Promise.resolve();
  private appendedAt = 0;

  private constructor(
    readonly store: Store,
    private readonly log: LogWriter,
    readonly id: string,
    readonly job: Run | Sweep,
  ) {}

  /** Gives nothing while the run has another writer. */
  static async open(store: Store, id: string): Promise<RunWriter | undefined> {
    const log = await store.lock(id);
    if (!log) return undefined;
    try {
      const history = await History.open(store, id);
      const job = await ((await isSweep(history)) ? Sweep.restore(history) : Run.restore(history));
      return new RunWriter(store, log, id, job);
    } catch (error) {
      await log.release();
      throw error;
    }
  }

  /** Runs an action, stores what it recorded, and gives up the lock whatever happens. */
  async during<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    let failure: string | undefined;
    try {
      const result = await action();
      await this.append();
      return result;
    } catch (error) {
      failure = errorTypeOf(error);
      throw error;
    } finally {
      this.trace?.end(failure);
      await this.appending.catch(() => undefined);
      await this.log.release();
    }
  }

  /**
   * If this process traces: goes on with the job's trace, or gives it one.
   * @param launch What asked for a driver. It is linked to a trace that the job has already.
   */
  async beginTrace(launch?: Trace): Promise<void> {
    const { id, job, store } = this;
    const { tracing } = observer;
    const sweep = sweepOf(id);
    if (!tracing || (sweep && Number(id.slice(sweep.length + 1)) > TRACED_MEMBERS)) return;
    if (sweep) job.trace = (await (await History.open(store, sweep)).last()).standing.trace;
    const parent = job.trace || launch;
    const links = launch && launch !== parent ? [launch] : [];
    this.trace = new DriveTrace(tracing, id, { parent, links });
    job.trace = this.trace.origin;
  }

  /** What a driver does between slices of work. The run goes on while its commits are made durable. */
  async checkIn(commitMs: number): Promise<void> {
    await this.applyCommands();
    try {
      if (this.job.status === Status.RUNNING) this.log.checkSpace();
    } catch (error) {
      if (!(error instanceof LowSpaceError)) throw error;
      this.job.become(Status.PAUSED, `${error.message} Free some space, then resume the run.`);
    }
    if (performance.now() - this.appendedAt < commitMs) return;
    // The run is never more than one check-in ahead of the store.
    await this.appending;
    void this.append();
  }

  /** A command is acknowledged only once its effect is durable, and the history remembers its id, so it is applied once. */
  async applyCommands(): Promise<void> {
    for (const request of await this.store.commands(this.id)) {
      if (!this.job.hasApplied(request.id) && this.job.status !== Status.FINISHED)
        this.apply(request);
      await this.append();
      await this.log.acknowledge(request);
    }
  }

  /** With everything that the run has recorded so far. */
  async history(): Promise<History> {
    await this.append();
    return History.open(this.store, this.id);
  }

  /** Hands what the job has recorded to the store, and resolves once all is durable. A failure also surfaces at the next wait. */
  append(): Promise<void> {
    this.appendedAt = performance.now();
    return this.appendTaken(this.job.take());
  }

  /** As `append`, for commits that were taken from the job already. */
  appendTaken(entries: Entry[]): Promise<void> {
    this.appending = this.log.append(entries);
    this.appending.catch(() => undefined);
    if (this.trace ?? this.onCommit) {
      const commits = entries.map(({ head }) => Commit.decode(head));
      this.trace?.recordCommits(commits);
      for (const commit of commits) this.onCommit?.(commit);
    }
    return this.appending;
  }

  private apply({ id, body }: Command): void {
    const command = JSON.parse(body) as CommandBody;
    const origin = { request: id, by: command.by };
    // A failed job keeps its failure.
    if ('pause' in command)
      return hasEnded(this.job.status) ? undefined : this.job.become(Status.PAUSED, '', origin);
    try {
      this.job.amend(command.swap, origin);
    } catch (error) {
      // Another change came first and made this one invalid. The asker sees that it was dropped, and says why.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

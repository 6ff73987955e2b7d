import { MessageChannel, Worker } from 'node:worker_threads';
import { messageOf } from '@isoline/core';
import type { Command, Entry, Store } from '@isoline/history';
import { observer, type Trace } from '@isoline/observability';
import { link, type Remote, threadModule } from '@isoline/service-host';
import {
  type Append,
  BEATS,
  type DriveEnd,
  type RunnerFunctions,
  type ThreadData,
  type ThreadFunctions,
  TICKET,
} from './protocol';

/** What a thread needs of each job that it drives. */
export interface ThreadJob {
  readonly id: string;
  readonly ticket: number;
  append(append: Append): Promise<string | undefined>;
  acknowledge(command: Command): Promise<void>;
}

/** The runner's functions that are the same for all its threads. */
export type SharedFunctions = Omit<RunnerFunctions, 'append' | 'acknowledge' | 'create'>;

/** A thread that drives jobs, as the runner sees it. */
export class RunThread<Job extends ThreadJob> {
  readonly jobs = new Map<number, Job>();
  /** Looks in a row that found no new heartbeat. Looks are counted and not time, so a frozen process blames no run. */
  stalledLooks = 0;
  idleLooks = 0;
  hasEnded = false;
  /** Set if it ended by itself. */
  crash: { readonly cause: string; readonly suspect: Job | undefined } | undefined;
  private readonly worker: Worker;
  private readonly remote: Remote<ThreadFunctions>;
  private readonly exited: Promise<void>;
  private readonly heartbeat = new Int32Array(new SharedArrayBuffer(8));
  private beats = 0;

  constructor(store: Store, shared: SharedFunctions, beatMs: number) {
    const [own, stores] = [new MessageChannel(), new MessageChannel()];
    const [port, storePort, { heartbeat }] = [own.port2, stores.port2, this];
    const hasMetrics = observer.metrics !== undefined;
    this.worker = new Worker(threadModule('runner'), {
      workerData: { port, storePort, heartbeat, beatMs, hasMetrics } satisfies ThreadData,
      transferList: [port, storePort],
    });
    this.worker.on('error', (error) => {
      this.hasEnded = true;
      this.crash = { cause: messageOf(error), suspect: this.latestJob };
    });
    this.exited = new Promise((resolve) => this.worker.once('exit', () => resolve()));
    own.port1.once('close', () => (this.hasEnded = true));
    link(stores.port1, store);
    this.remote = link<ThreadFunctions>(own.port1, {
      ...shared,
      append: (ticket, append) => this.jobs.get(ticket)!.append(append),
      acknowledge: (ticket, command) => this.jobs.get(ticket)!.acknowledge(command),
      create: (id) => store.create(id, this.entriesOf(id)),
    } satisfies RunnerFunctions);
  }

  /** The one that computed last. It is a good guess, and no proof, of which holds the thread up. */
  get latestJob(): Job | undefined {
    return this.jobs.get(Atomics.load(this.heartbeat, TICKET));
  }

  /** Gives nothing if the thread ends first. */
  async drive(job: Job, launch: Trace | undefined): Promise<DriveEnd | undefined> {
    this.jobs.set(job.ticket, job);
    try {
      return await this.remote.drive(job.ticket, job.id, launch);
    } catch (error) {
      if (!this.hasEnded) throw error;
      await this.exited;
      return undefined;
    } finally {
      this.jobs.delete(job.ticket);
    }
  }

  interrupt({ ticket }: Job): void {
    this.remote.interrupt(ticket).catch(() => undefined);
  }

  look(): void {
    const beats = Atomics.load(this.heartbeat, BEATS);
    // There is no beat while the thread loads its code.
    this.stalledLooks = beats > 0 && beats === this.beats ? this.stalledLooks + 1 : 0;
    this.idleLooks = this.jobs.size === 0 ? this.idleLooks + 1 : 0;
    this.beats = beats;
  }

  /** Ends it in mid-step. Its jobs lose what they have not committed. */
  terminate(): void {
    this.hasEnded = true;
    void this.worker.terminate();
  }

  /** Lets a thread that has no jobs export its spans first. */
  async close(): Promise<void> {
    this.hasEnded = true;
    await this.remote.close().catch(() => undefined);
    this.terminate();
  }

  private async *entriesOf(id: string): AsyncGenerator<Entry> {
    for (let part; (part = await this.remote.nextEntries(id));) yield* part;
  }
}

// What a runner and the threads that drive its runs ask of each other. The runner has the store, the
// leases and the bus, and the threads compute. A ticket is the number of a run within one runner.
import type { MessagePort } from 'node:worker_threads';
import type { Status } from '@isoline/contracts';
import type { Command, Entry } from '@isoline/history';
import type { Trace } from '@isoline/observability';
import type { RegisteredService } from '@isoline/service-host';

/** Between two commits of a run. One costs about as much as a thousand births, in MongoDB, on the bus and in telemetry. */
export const COMMIT_MS = 900;

export interface ThreadData {
  readonly port: MessagePort;
  /** Has the methods of the store. */
  readonly storePort: MessagePort;
  /** Shared, so that it can be read while the thread is held up. */
  readonly heartbeat: Int32Array;
  readonly beatMs: number;
  readonly hasMetrics: boolean;
}

/** The places in a heartbeat: a count that rises while the thread goes on, and the ticket of the run that computed last. */
export const BEATS = 0;
export const TICKET = 1;

export interface DriveEnd {
  readonly status: Status;
  readonly reason: string;
  readonly trace: Trace;
}

export interface Append {
  readonly entries: readonly Entry[];
  /** For a service. */
  readonly isWaiting: boolean;
  readonly trace: Trace | undefined;
}

export interface ThreadFunctions {
  /** Restores a job whose lease the runner holds, and drives it until it stops. */
  drive(ticket: number, id: string, launch: Trace | undefined): Promise<DriveEnd>;
  /** Has the job queue itself again, after its present step. */
  interrupt(ticket: number): void;
  /** Of a log that the thread has asked to create. Nothing after the last. */
  nextEntries(id: string): Promise<Entry[] | undefined>;
  close(): Promise<void>;
}

export interface RunnerFunctions {
  /** Gives a message if the store is nearly full. */
  append(ticket: number, append: Append): Promise<string | undefined>;
  acknowledge(ticket: number, command: Command): Promise<void>;
  create(id: string): Promise<string>;
  enqueue(id: string): void;
  /** Queues a run that has stopped. Returns false if another process has its lock. */
  requeue(id: string): Promise<boolean>;
  unsettledRunsOf(sweep: string): Promise<string[]>;
  registeredServices(): Promise<RegisteredService[]>;
  countCall(method: string, part: string, seconds: number, failure?: string): void;
}

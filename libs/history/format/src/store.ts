import type { LabelStore } from './labels';

/** One commit as it is stored: a `Commit` message and its `Payload`. */
export interface Entry {
  readonly head: Uint8Array;
  readonly payload: Uint8Array;
}

/** Something asked of a log's writer. It is durable, and waits if there is no writer. */
export interface Command {
  readonly id: string;
  readonly body: string;
}

/** The name of a cluster's own token. */
export const OPERATOR = 'operator';

export interface LogState {
  /** How many entries are durable. */
  readonly length: number;
  readonly hasWriter: boolean;
  /** Only a cluster's logs have one. A sweep's runs have their sweep's. */
  readonly owner?: string;
}

export type Entries = Iterable<Entry> | AsyncIterable<Entry>;

export interface CreateOptions {
  /** A sweep's runs, which are read after its own entries, and become visible with it. */
  readonly runs?: Iterable<MemberLog> | AsyncIterable<MemberLog>;
  /** By default, a log that is already there stays as it is, and nothing is stored. */
  readonly ifTaken?: 'keep' | 'rename';
  /** On a cluster; by default the operator. An id that another owner has is refused, unless it may be renamed. */
  readonly owner?: string;
}

export interface MemberLog {
  readonly number: number;
  readonly entries: Entries;
}

/** Append-only logs, each with one writer at a time. A method throws `GoneError` for a log that is not there. */
export interface Store {
  readonly labels: LabelStore;
  /** The log becomes visible only once all of it is durable, and never if reading its entries throws. Returns its id. */
  create(id: string, entries: Entries, options?: CreateOptions): Promise<string>;
  /** The ids that start so, in no order. A sweep's runs are found only by their whole ids. */
  ids(prefix: string): Promise<string[]>;
  state(id: string): Promise<LogState>;
  /** Entries `from` … `to − 1`, or as many of the first of them as suit one reading. Payloads are empty unless asked for. */
  read(id: string, from: number, to: number, withPayloads: boolean): Promise<Entry[]>;
  /** Gives nothing while another writer lives. */
  lock(id: string): Promise<LogWriter | undefined>;
  enqueue(id: string, request: Command): Promise<void>;
  /** The commands that no writer has acknowledged, oldest first. */
  commands(id: string): Promise<Command[]>;
  /** The log is gone at once, for its writer too. A sweep takes its runs with it. */
  remove(id: string): Promise<void>;
}

export interface LogWriter {
  /** Resolves once these entries and all before them are durable. After one append has failed, every later one does. */
  append(entries: readonly Entry[]): Promise<void>;
  /** Throws `LowSpaceError` if the writer should stop while it still can. */
  checkSpace(): void;
  acknowledge(request: Command): Promise<void>;
  release(): Promise<void>;
}

/** The free bytes below which a writer should stop: 2% of its disk, and at most 512 MiB. */
export const minFreeOf = (diskBytes: number): number => Math.min(0.02 * diskBytes, 512 << 20);

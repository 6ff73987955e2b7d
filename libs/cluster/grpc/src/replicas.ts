import { EventEmitter, once } from 'node:events';
import { UnavailableError } from '@isoline/core';
import { Connection } from './connection';
import { checkAddress, type Destination, type Endpoint, endpointsOf } from './destination';
import { fromStatus, SilenceError } from './errors';

/** After so many missed probes a replica gets no new calls, and after so many it loses those that it has. */
const LATE = 2;
const SILENT = 4;
/** The name is looked up again after so many probes, or sooner while a replica is missing. */
const PROBES_PER_LOOKUP = 10;
const MAX_CONNECT_SECONDS = 20;

export interface Placement {
  /** Calls of one shard go to one replica while the replicas stay the same. Others go to the least busy. */
  readonly shard?: number;
  /** The address of the replica that should have the call, if it answers. */
  readonly replica?: string;
  /** How long to wait for a replica that answers. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  /** Its request is a stream, which cannot be sent again. */
  readonly isOnceOnly?: boolean;
}

/** A call's part on one connection. */
interface Attempt {
  readonly connection: Connection;
  /** Takes the call away from a silent replica. */
  readonly move: (() => void) | undefined;
  readonly fail: (error: Error) => void;
  hasMoved: boolean;
}

/**
 * The replicas behind one address, probed while they have calls. A process that is frozen cannot be
 * told from one that is busy, so silence alone ends no call: the call is made again on a connection
 * that answers, which may be a new one to the same replica, and the first answer counts.
 */
export class Replicas {
  /** Such as "The gateway at localhost:7400". */
  readonly peer: string;
  private endpoints: Endpoint[] = [];
  /** One for each endpoint. */
  private current: Connection[] = [];
  /** With those that were replaced, until their calls have ended. */
  private readonly attempts = new Map<Connection, Set<Attempt>>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly probeMs: number;
  private readonly firstShard = Math.floor(Math.random() * 2 ** 20);
  private timer: NodeJS.Timeout | undefined;
  private lookup: Promise<void> | undefined;
  private lookedUpAt = -Infinity;
  private turn = 0;
  private waiting = 0;
  private wasUsed = false;
  private isClosed = false;

  /** @param name Such as "The gateway". */
  constructor(
    private readonly name: string,
    private readonly destination: Destination,
  ) {
    destination.address.split(',').forEach(checkAddress);
    this.peer = `${name} at ${destination.address}`;
    this.probeMs = (1000 * (destination.silenceSeconds ?? 4)) / SILENT;
  }

  /** How many take calls now. */
  get count(): number {
    return this.usable().length;
  }

  /** Names a silent replica for which calls are waiting. */
  get trouble(): string | undefined {
    for (const [{ missed, endpoint }, attempts] of this.attempts) {
      if (missed >= LATE && (this.waiting > 0 || [...attempts].some(({ hasMoved }) => !hasMoved)))
        return `${this.name} at ${endpoint.address} does not answer.`;
    }
    return undefined;
  }

  /** Of those that answer. One that is still being connected to gets a moment. */
  async addresses(): Promise<string[]> {
    await this.waitForOne({});
    while (this.current.some((one) => one.isProbing && one.missed === 0 && !one.isConnected))
      await once(this.changes, 'change');
    return this.usable().map(({ endpoint }) => endpoint.address);
  }

  /** The call may be made more than once. */
  call<Result>(
    make: (connection: Connection) => Promise<Result>,
    placement: Placement,
  ): Promise<Result> {
    const attempts: Attempt[] = [];
    return new Promise<Result>((resolve, reject) => {
      const start = (connection: Connection): void => {
        const move = placement.isOnceOnly ? undefined : () => start(this.pick(placement)!);
        const attempt = this.begin(connection, reject, move);
        attempts.push(attempt);
        make(connection).then(resolve, (error: Error) => {
          if (attempt === attempts.at(-1) || !(error instanceof UnavailableError)) reject(error);
        });
      };
      const connection = this.pick(placement);
      if (connection) start(connection);
      else this.waitForOne(placement).then(start).catch(reject);
    }).finally(() => attempts.forEach((attempt) => this.end(attempt)));
  }

  /** Two streams cannot race, so one fails where a call would move, and its reader opens it again. */
  async *stream<Item>(
    open: (connection: Connection, signal: AbortSignal) => AsyncIterable<Item>,
    placement: Placement,
  ): AsyncGenerator<Item> {
    const connection = this.pick(placement) ?? (await this.waitForOne(placement));
    const cut = new AbortController();
    const fail = (error: Error): void => cut.abort(error);
    const attempt = this.begin(connection, fail, () => fail(this.silence()));
    try {
      const { signal } = placement;
      yield* open(connection, signal ? AbortSignal.any([signal, cut.signal]) : cut.signal);
    } catch (error) {
      throw cut.signal.aborted ? cut.signal.reason : error;
    } finally {
      this.end(attempt);
    }
  }

  /** Calls under way go on to their end. */
  close(): void {
    this.isClosed = true;
    this.endpoints = [];
    this.replace(() => true);
  }

  private usable(): Connection[] {
    return this.current.filter(({ missed, isConnected }) => missed < LATE && isConnected);
  }

  private pick({ shard, replica }: Placement): Connection | undefined {
    this.wasUsed = true;
    this.timer ??= setInterval(() => this.check(), this.probeMs).unref();
    const usable = this.usable();
    if (usable.length < 2) return usable[0];
    if (shard !== undefined) return usable[(this.firstShard + shard) % usable.length];
    const named = usable.find(({ endpoint }) => endpoint.address === replica);
    if (named) return named;
    const load = (connection: Connection): number => this.attempts.get(connection)!.size;
    usable.push(...usable.splice(0, this.turn++ % usable.length));
    return usable.reduce((least, other) => (load(other) < load(least) ? other : least));
  }

  /** Fails as soon as every replica has been found unreachable. */
  private async waitForOne(placement: Placement): Promise<Connection> {
    const seconds = Math.min(placement.seconds ?? Infinity, MAX_CONNECT_SECONDS);
    const end = performance.now() + 1000 * seconds;
    this.waiting++;
    try {
      await this.lookUp();
      this.probe();
      for (;;) {
        const connection = this.pick(placement);
        if (connection) return connection;
        if (this.current.every(({ isProbing }) => !isProbing)) throw this.unreachable();
        if (performance.now() > end) throw this.silence();
        await once(this.changes, 'change', { signal: placement.signal });
      }
    } finally {
      this.waiting--;
    }
  }

  private begin(connection: Connection, fail: Attempt['fail'], move: Attempt['move']): Attempt {
    const attempt = { connection, fail, move, hasMoved: false };
    this.attempts.get(connection)!.add(attempt);
    return attempt;
  }

  private end(attempt: Attempt): void {
    this.attempts.get(attempt.connection)!.delete(attempt);
    this.closeIfDone(attempt.connection);
  }

  private closeIfDone(connection: Connection): void {
    if (this.current.includes(connection) || this.attempts.get(connection)!.size > 0) return;
    this.attempts.delete(connection);
    connection.close();
  }

  /** Counts rounds and not seconds, so that a stall of this process is not blamed on a replica. */
  private check(): void {
    const isBusy = this.wasUsed || [...this.attempts.values()].some(({ size }) => size > 0);
    this.wasUsed = false;
    if (!isBusy && this.waiting === 0) {
      clearInterval(this.timer);
      this.timer = undefined;
      // An open probe would keep the process alive.
      return this.replace(({ isProbing }) => isProbing);
    }
    for (const connection of this.attempts.keys()) if (connection.isProbing) connection.missed++;
    for (const [connection, attempts] of this.attempts)
      if (connection.missed >= SILENT) this.rescue(connection, attempts);
    this.replace(({ missed, isProbing }) => missed >= SILENT && isProbing);
    this.probe();
    void this.lookUp();
  }

  private rescue({ missed }: Connection, attempts: Set<Attempt>): void {
    const { maxSilenceSeconds = Infinity } = this.destination;
    const hasOther = this.usable().some(({ isProbing }) => !isProbing);
    for (const attempt of attempts) {
      if (attempt.hasMoved) continue;
      if (attempt.move && hasOther) {
        attempt.hasMoved = true;
        attempt.move();
      } else if (missed * this.probeMs > 1000 * maxSilenceSeconds) attempt.fail(this.silence());
    }
  }

  private probe(): void {
    for (const connection of this.attempts.keys())
      if (!connection.isProbing) void connection.probe().then(() => this.changes.emit('change'));
  }

  /** Gives each endpoint a connection, in place of one that `isSpent`. */
  private replace(isSpent: (connection: Connection) => boolean): void {
    const former = this.current;
    this.current = this.endpoints.map((endpoint) => {
      const known = former.find((other) => other.endpoint.address === endpoint.address);
      if (known && !isSpent(known)) return known;
      const connection = new Connection(endpoint, this.destination);
      this.attempts.set(connection, new Set());
      return connection;
    });
    for (const connection of former) this.closeIfDone(connection);
    this.changes.emit('change');
  }

  /** A name that is not found keeps its former addresses. */
  private lookUp(): Promise<void> | undefined {
    const rounds = this.count < Math.max(1, this.endpoints.length) ? 1 : PROBES_PER_LOOKUP;
    if (performance.now() - this.lookedUpAt >= rounds * this.probeMs) {
      this.lookup ??= endpointsOf(this.destination).then((found) => {
        [this.lookup, this.lookedUpAt] = [undefined, performance.now()];
        if (found.length === 0 || this.isClosed) return;
        // A name server gives them in any order, and shards should stay where they are.
        const distinct = new Map(found.map((endpoint) => [endpoint.address, endpoint]));
        this.endpoints = [...distinct.keys()].sort().map((address) => distinct.get(address)!);
        this.replace(() => false);
      });
    }
    return this.lookup;
  }

  private silence(): Error {
    return new SilenceError(this.peer);
  }

  private unreachable(): unknown {
    const failures = this.current.flatMap(({ failure }) => failure ?? []);
    // Of localhost's two addresses, often only one is served.
    const failure = failures.find(({ details }) => !details.includes('connect E')) ?? failures[0];
    return failure
      ? fromStatus(failure, undefined, this.peer)
      : new UnavailableError(`${this.peer} cannot be reached.`);
  }
}

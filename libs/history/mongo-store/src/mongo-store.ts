import { Batcher, inParts } from '@isoline/calls';
import { InputError, UnavailableError } from '@isoline/core';
import {
  type Command,
  type CreateOptions,
  decodeCommit,
  type Entries,
  type Entry,
  idWithin,
  isId,
  isUnderWay,
  type LogState,
  type LogWriter,
  LowSpaceError,
  minFreeOf,
  newId,
  NotFoundError,
  oldestFirst,
  type Store,
  sweepOf,
} from '@isoline/history';
import type { Collection, Db } from 'mongodb';
import { Commits } from './commits';
import { type MongoContext, withMongoErrors } from './database';
import { type Lease, Logs } from './logs';
import { MongoLabels } from './mongo-labels';

/** By then no writer of a removed log is left, short of one that was frozen all the while. */
const STALE_MS = 600_000;

interface CommandDocument {
  readonly _id: string;
  readonly run: string;
  readonly id: string;
  readonly body: string;
}

export interface LeasedWriter extends LogWriter {
  /** How many writers in a row have died with this log, since one forgot them or left the run stopped. */
  readonly lapses: number;
  forgetLapses(): Promise<unknown>;
  /** Releases a log that can take no commit, so that it is offered to no other driver. */
  abandon(): Promise<void>;
}

/** The store of a cluster. A writer holds a lease, which only spares work: the commits' unique index keeps it right. */
export class MongoStore implements Store {
  readonly logs: Logs;
  readonly labels: MongoLabels;
  private readonly commits: Commits;
  private readonly commandQueue: Collection<CommandDocument>;
  private readonly held = new Set<Lease>();
  private freeBytes = Infinity;
  private minFreeBytes = 0;

  private readonly commandReads = new Batcher<string, Command[]>(
    async (runs) => {
      const found = await this.commandQueue.find({ run: { $in: runs } }).toArray();
      return runs.map((run) => {
        const bodies = new Map(
          found.filter((command) => command.run === run).map(({ id, body }) => [id, body]),
        );
        return oldestFirst([...bodies.keys()]).map((id) => ({ id, body: bodies.get(id)! }));
      });
    },
    { calls: 2, items: 2000 },
  );

  private constructor(
    private readonly database: Db,
    leaseMs: number,
    private readonly onDurable: (id: string, entries: readonly Entry[]) => void,
  ) {
    this.logs = new Logs(database, leaseMs);
    this.labels = new MongoLabels(database, async (id) => (await this.ids(id)).length > 0);
    this.commits = new Commits(database);
    this.commandQueue = database.collection('requests');
  }

  /** It prepares nothing, and renews no lease. */
  static forReading(database: Db): MongoStore {
    return new MongoStore(database, 0, () => undefined);
  }

  static async open(
    database: Db,
    { settings, repeat }: MongoContext,
    onDurable: MongoStore['onDurable'] = () => undefined,
  ): Promise<MongoStore> {
    const leaseMs = 1000 * settings.LEASE_SECONDS;
    const store = new MongoStore(database, leaseMs, onDurable);
    await withMongoErrors(() =>
      Promise.all([
        store.logs.prepare(),
        store.labels.prepare(),
        store.commits.prepare(),
        store.commandQueue.createIndex({ run: 1 }),
      ]),
    );
    repeat('renew the leases', leaseMs / 4, () => store.renewLeases(), { whileStopping: true });
    return store;
  }

  create(
    id: string,
    entries: Entries,
    { runs = [], ifTaken, owner }: CreateOptions = {},
  ): Promise<string> {
    return withMongoErrors(async () => {
      const sweep = sweepOf(id) ?? null;
      if (sweep) await this.state(sweep);
      let lease = await this.logs.stage(id, sweep, owner);
      while (!lease && ifTaken === 'rename')
        lease = await this.logs.stage((id = newId()), sweep, owner);
      await (lease ? this.fill(lease, entries, runs) : this.checkExisting(id, owner));
      return id;
    });
  }

  /** Writes a staged log, and then makes it visible. A sweep's runs are visible only while it is. */
  private async fill(
    lease: Lease,
    entries: Entries,
    runs: NonNullable<CreateOptions['runs']>,
  ): Promise<void> {
    const { id } = lease;
    let [length, last] = [0, [] as Entry[]];
    this.held.add(lease);
    try {
      if (lease.epoch > 1) await Promise.all([this.commits.purge(id), this.logs.removeRunsOf(id)]);
      for await (const part of inParts(entries, ({ payload }) => payload.length)) {
        await this.commits.insert(id, length, part);
        length += part.length;
        if (part.length > 0) last = part;
      }
      for await (const run of runs) {
        const own = await this.logs.stage(idWithin(id, run.number), id);
        if (!own) throw await this.lostLeaseError(id);
        await this.fill(own, run.entries, []);
      }
    } catch (error) {
      await this.logs.release(lease, { isUnsettled: false }).catch(() => undefined);
      throw error;
    } finally {
      this.held.delete(lease);
    }
    const isUnsettled = isActive(id, length - 1, last.at(-1)!);
    if (!(await this.logs.release(lease, { state: 'ready', length, isUnsettled })))
      throw await this.lostLeaseError(id);
    this.onDurable(id, last);
  }

  ids(prefix: string): Promise<string[]> {
    return withMongoErrors(async () => {
      if (isId(prefix)) return (await this.logs.view(prefix))?.isReady ? [prefix] : [];
      return (await this.logs.topLevel(prefix)).map(({ id }) => id);
    });
  }

  state(id: string): Promise<LogState> {
    return withMongoErrors(async () => {
      // A sweep's run goes with its sweep, even if it was being made as the sweep was removed.
      const sweep = sweepOf(id);
      const views = await Promise.all(
        (sweep ? [id, sweep] : [id]).map((log) => this.logs.view(log)),
      );
      if (!views.every((view) => view?.isReady)) throw new NotFoundError(id);
      return { ...views[0]!, owner: views.at(-1)!.owner };
    });
  }

  read(id: string, from: number, to: number, withPayloads: boolean): Promise<Entry[]> {
    return withMongoErrors(async () => {
      const entries = await this.commits.read(id, from, to, withPayloads);
      if (entries.length === 0) await this.state(id);
      return entries;
    });
  }

  lock(id: string): Promise<LeasedWriter | undefined> {
    return withMongoErrors(async () => {
      const lease = await this.logs.claim(id);
      if (!lease) return void (await this.state(id));
      // A writer that died may have inserted more than its log's length says. The lock's own flush has made that durable.
      const last = await this.commits.last(id, lease.length);
      const length = last ? last.sequence + 1 : 0;
      if (length > lease.length) await this.logs.extend(lease, length);
      this.held.add(lease);
      return this.writer(lease, length, last?.entry);
    });
  }

  enqueue(id: string, command: Command): Promise<void> {
    return withMongoErrors(async () => {
      await this.state(id);
      await this.commandQueue.replaceOne(
        { _id: `${id} ${command.id}` },
        { run: id, ...command },
        { upsert: true },
      );
    });
  }

  commands(id: string): Promise<Command[]> {
    return withMongoErrors(async () => {
      const commands = await this.commandReads.ask(id);
      if (commands.length > 0 && [...this.held].some((lease) => lease.id === id))
        this.commits.awaited.add(id);
      else this.commits.awaited.delete(id);
      return commands;
    });
  }

  remove(id: string): Promise<void> {
    return withMongoErrors(async () => {
      if (!(await this.logs.remove(id))) throw new NotFoundError(id);
      await this.purge(id);
    });
  }

  /** Deletes what a crash or a late writer left of removed logs, and of logs that were never made whole. */
  async tidy(): Promise<void> {
    for await (const { id, markPurged } of this.logs.stale(STALE_MS)) {
      await this.purge(id);
      await markPurged();
    }
  }

  private writer(lease: Lease, length: number, last: Entry | undefined): LeasedWriter {
    const { id } = lease;
    let isLengthKnown = true;
    let appending = Promise.resolve();
    const append = async (entries: readonly Entry[]): Promise<void> => {
      if (!this.held.has(lease)) throw await this.lostLeaseError(id);
      if (entries.length === 0) return;
      isLengthKnown = false;
      await this.commits.insert(id, length, entries);
      if (!(await this.logs.extend(lease, (length += entries.length))))
        throw await this.lostLeaseError(id);
      [isLengthKnown, last] = [true, entries.at(-1)];
      this.onDurable(id, entries);
    };
    const release = (isUnsettled: boolean): Promise<void> =>
      withMongoErrors(async () => {
        this.held.delete(lease);
        this.commits.awaited.delete(id);
        await this.logs.release(lease, { isUnsettled });
      });
    return {
      lapses: lease.lapses,
      forgetLapses: () => withMongoErrors(() => this.logs.forgetLapses(lease)),
      append: (entries) =>
        (appending = appending.then(() => withMongoErrors(() => append(entries)))),
      checkSpace: () => {
        if (this.freeBytes < this.minFreeBytes)
          throw new LowSpaceError(
            `MongoDB's disk is nearly full: ${(this.freeBytes / 1e6).toFixed(1)} MB are free.`,
          );
      },
      acknowledge: (command) =>
        withMongoErrors(
          async () => void (await this.commandQueue.deleteOne({ _id: `${id} ${command.id}` })),
        ),
      release: () => release(!isLengthKnown || (!!last && isActive(id, length - 1, last))),
      abandon: () => release(false),
    };
  }

  private async renewLeases(): Promise<void> {
    if (this.held.size === 0) return;
    await Promise.all(
      [...this.held].map(
        async (lease) => (await this.logs.renew(lease)) || this.held.delete(lease),
      ),
    );
    const { fsTotalSize, fsUsedSize } = (await this.database.stats()) as {
      fsTotalSize: number;
      fsUsedSize: number;
    };
    this.freeBytes = fsTotalSize - fsUsedSize;
    this.minFreeBytes = minFreeOf(fsTotalSize);
  }

  /** Why a lease was lost. What its holder wrote to a removed log goes too. */
  private async lostLeaseError(id: string): Promise<Error> {
    const view = await this.logs.view(id);
    if (view?.isReady || view?.isStaged)
      return new UnavailableError(`Another writer has taken ${id} over.`);
    await this.purge(id);
    return new NotFoundError(id);
  }

  /** The id is taken: by the same log, made or being made by an earlier call, or by one that was removed. */
  private async checkExisting(id: string, owner: string | undefined): Promise<void> {
    const view = await this.logs.view(id);
    if (view?.isReady && owner && owner !== view.owner)
      throw new InputError(`The id ${id} is taken, and its owner is ${view.owner}.`);
    if (view?.isReady) return;
    throw view?.isStaged
      ? new UnavailableError(`${id} is still being made.`)
      : new NotFoundError(id);
  }

  private async purge(id: string): Promise<void> {
    await this.commits.purge(id);
    await this.commandQueue.deleteMany({ run: id });
    await this.labels.purge(id);
  }
}

/** A commit that cannot be read here is left for a runner to judge. */
function isActive(id: string, sequence: number, entry: Entry): boolean {
  try {
    return isUnderWay(decodeCommit(id, sequence, entry).standing.status);
  } catch {
    return true;
  }
}

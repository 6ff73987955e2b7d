import { randomUUID } from 'node:crypto';
import { Batcher } from '@isoline/calls';
import { OPERATOR } from '@isoline/history';
import type { Collection, Db, Document, Filter } from 'mongodb';

/** What is known of a run or sweep, beside its commits. */
interface LogDocument {
  readonly _id: string;
  /** Set for a sweep's run. */
  readonly sweep: string | null;
  /** It is kept here, so that it is known of a history that cannot be read. Absent, it is the operator or the sweep's. */
  readonly owner?: string | null;
  /** A removed log leaves this document behind, so that no late write or repeated call brings it back. */
  readonly state: 'staged' | 'ready' | 'removed' | 'purged';
  /** How many commits are known to be durable. Readers see no others. */
  readonly length: number;
  /** Rises with each lock. */
  readonly epoch: number;
  readonly leasedUntil: Date;
  /** Names the request that took the latest lease. */
  readonly holder?: string;
  /** How many leases in a row have lapsed, as they do when their holder dies. */
  readonly lapses?: number;
  /** It may need a driver: its last writer did not leave it stopped. */
  readonly isUnsettled: boolean;
  readonly touchedAt: Date;
}

export interface LogView {
  readonly id: string;
  readonly owner: string;
  readonly isReady: boolean;
  readonly isStaged: boolean;
  readonly length: number;
  readonly hasWriter: boolean;
  readonly isUnsettled: boolean;
}

export interface Lease {
  readonly id: string;
  readonly epoch: number;
  /** This and the next are as the lease found them. */
  readonly length: number;
  readonly lapses: number;
}

/** Asks for the lease of a log. */
interface LeaseRequest {
  readonly id: string;
  /** Whether the log is one that can be had, as an expression. */
  readonly condition: Document;
  readonly set: Document;
  readonly upsert?: boolean;
}

// Every time is MongoDB's own, so the runners' clocks do not matter.
const IS_LEASED = { $gt: ['$leasedUntil', '$$NOW'] };
const IS_FREE = { $expr: { $not: IS_LEASED } };
const VIEW = {
  _id: 0,
  id: '$_id',
  owner: { $ifNull: ['$owner', OPERATOR] },
  isReady: { $eq: ['$state', 'ready'] },
  isStaged: { $eq: ['$state', 'staged'] },
  length: 1,
  hasWriter: IS_LEASED,
  isUnsettled: 1,
};
const NEEDS_DRIVER = { isUnsettled: true, state: 'ready', ...IS_FREE } as const;
const ago = (ms: number): Document => ({ $subtract: ['$$NOW', ms] });
const next = (field: string): Document => ({ $add: [{ $ifNull: [field, 0] }, 1] });
const NEVER = new Date(0);
const heldBy = ({ id, epoch }: Lease): Filter<LogDocument> => ({
  _id: id,
  epoch,
  state: { $in: ['staged', 'ready'] },
});

/** The index of the logs, with the leases. */
export class Logs {
  private readonly collection: Collection<LogDocument>;
  private readonly until: Document;

  private readonly views = new Batcher<string, LogView | undefined>(
    async (ids) => {
      const found = new Map(
        (await this.find({ _id: { $in: ids } })).map((view) => [view.id, view]),
      );
      return ids.map((id) => found.get(id));
    },
    { calls: 2, items: 2000 },
  );

  private readonly updates = new Batcher<[Lease, Document], boolean>(
    async (updates) => {
      const { matchedCount } = await this.collection.bulkWrite(
        updates.map(([lease, set]) => ({
          updateOne: { filter: heldBy(lease), update: [{ $set: { ...set, touchedAt: '$$NOW' } }] },
        })),
        { ordered: false },
      );
      const leases = updates.map(([lease]) => lease);
      return matchedCount === updates.length ? updates.map(() => true) : this.areHeld(leases);
    },
    { calls: 2, items: 1000 },
  );

  private readonly requests = new Batcher<LeaseRequest, Lease | undefined>(
    (requests) => this.grant(requests),
    { calls: 2, items: 1000 },
  );

  constructor(database: Db, leaseMs: number) {
    this.collection = database.collection('logs');
    this.until = { $add: ['$$NOW', leaseMs] };
  }

  async prepare(): Promise<void> {
    await this.collection.createIndexes([
      { key: { sweep: 1, state: 1, touchedAt: 1 } },
      { key: { isUnsettled: 1, leasedUntil: 1 }, partialFilterExpression: { isUnsettled: true } },
      { key: { sweep: 1, isUnsettled: 1 }, partialFilterExpression: { isUnsettled: true } },
    ]);
  }

  view(id: string): Promise<LogView | undefined> {
    return this.views.ask(id);
  }

  /** Runs and sweeps, but no sweep's runs. With `ms`, only those touched within that time, and removed ones too. */
  topLevel(prefix: string, ms?: number): Promise<LogView[]> {
    const which =
      ms === undefined ? { state: 'ready' as const } : { $expr: { $gt: ['$touchedAt', ago(ms)] } };
    return this.find({
      sweep: null,
      ...which,
      ...(prefix && { _id: { $gte: prefix, $lt: `${prefix}\uffff` } }),
    });
  }

  /** Leases the id for making its log. Gives nothing if the id is taken, or is being made. */
  stage(id: string, sweep: string | null, name?: string): Promise<Lease | undefined> {
    const owner = { $literal: name ?? null };
    return this.requests.ask({
      id,
      condition: { $eq: [{ $ifNull: ['$state', 'staged'] }, 'staged'] },
      set: { state: 'staged', sweep, owner, length: 0, isUnsettled: false, touchedAt: '$$NOW' },
      upsert: true,
    });
  }

  claim(id: string): Promise<Lease | undefined> {
    const lapses = { $cond: [{ $eq: ['$leasedUntil', NEVER] }, '$lapses', next('$lapses')] };
    const condition = { $eq: ['$state', 'ready'] };
    return this.requests.ask({ id, condition, set: { isUnsettled: true, lapses } });
  }

  /** This and the next three say whether the lease was still held. */
  forgetLapses(lease: Lease): Promise<boolean> {
    return this.updates.ask([lease, { lapses: 0 }]);
  }
  extend(lease: Lease, length: number): Promise<boolean> {
    return this.updates.ask([lease, { length: { $max: ['$length', length] } }]);
  }

  renew(lease: Lease): Promise<boolean> {
    // A release that overtakes this leaves no lease behind.
    return this.updates.ask([
      lease,
      { leasedUntil: { $cond: [{ $eq: ['$leasedUntil', NEVER] }, NEVER, this.until] } },
    ]);
  }

  release(
    lease: Lease,
    set: { isUnsettled: boolean; state?: 'ready'; length?: number },
  ): Promise<boolean> {
    const lapses = set.isUnsettled ? '$lapses' : 0;
    return this.updates.ask([lease, { ...set, lapses, leasedUntil: NEVER }]);
  }

  /** What may need a driver and has none, the longest without one first. */
  async needingDriver(limit: number): Promise<Pick<Lease, 'id' | 'epoch'>[]> {
    const found = await this.collection
      .find(NEEDS_DRIVER, { projection: { epoch: 1 }, sort: { touchedAt: 1 }, limit })
      .toArray();
    return found.map(({ _id, epoch }) => ({ id: _id, epoch }));
  }

  /** Those that have needed one for so long: the first so many lone runs and sweeps, and as many of each sweep's runs. */
  async overdue(ms: number, limit: number): Promise<string[]> {
    const groups = await this.collection
      .aggregate<{ ids: string[] }>([
        { $match: NEEDS_DRIVER },
        { $match: { $expr: { $lt: ['$touchedAt', ago(ms)] } } },
        { $sort: { touchedAt: 1 } },
        { $group: { _id: '$sweep', ids: { $push: '$_id' } } },
        { $project: { ids: { $slice: ['$ids', limit] } } },
        { $sort: { _id: 1 } },
      ])
      .toArray();
    return groups.flatMap(({ ids }) => ids);
  }

  /** Those of a sweep's runs that have a driver, or may need one. */
  unsettledRunsOf(sweep: string): Promise<string[]> {
    return this.collection.distinct('_id', { sweep, isUnsettled: true });
  }

  /** Returns whether there was such a log. */
  async remove(id: string): Promise<boolean> {
    const removed = [{ $set: { state: 'removed', isUnsettled: false, touchedAt: '$$NOW' } }];
    const { matchedCount } = await this.collection.updateOne({ _id: id, state: 'ready' }, removed);
    await this.removeRunsOf(id);
    return matchedCount > 0;
  }

  async removeRunsOf(sweep: string): Promise<void> {
    await this.collection.deleteMany({ sweep });
  }

  /** What was removed, or left half made, so long ago that nothing writes to it any more. */
  async *stale(ms: number): AsyncGenerator<{ id: string; markPurged: () => Promise<unknown> }> {
    const filter: Filter<LogDocument> = {
      sweep: null,
      state: { $in: ['removed', 'staged'] },
      $expr: { $lt: ['$touchedAt', ago(ms)] },
    };
    for await (const { _id } of this.collection.find(filter, { projection: { _id: 1 } })) {
      const { matchedCount } = await this.collection.updateOne(
        { _id, ...filter },
        { $set: { state: 'removed' } },
      );
      if (matchedCount === 0) continue;
      await this.removeRunsOf(_id);
      yield {
        id: _id,
        markPurged: () => this.collection.updateOne({ _id }, { $set: { state: 'purged' } }),
      };
    }
  }

  /** One write grants many leases, and one read tells which. The condition is in the update, since an upsert's filter cannot read the clock. */
  private async grant(requests: LeaseRequest[]): Promise<(Lease | undefined)[]> {
    const holders = requests.map(() => randomUUID());
    await this.collection.bulkWrite(
      requests.map(({ id, condition, set, upsert }, index) => {
        const own = { epoch: next('$epoch'), leasedUntil: this.until, holder: holders[index] };
        const isGranted = { $and: [condition, IS_FREE.$expr] };
        const granted = { $mergeObjects: ['$$ROOT', { ...set, ...own }] };
        const update = [{ $replaceWith: { $cond: [isGranted, granted, '$$ROOT'] } }];
        return { updateOne: { filter: { _id: id }, update, upsert } };
      }),
      { ordered: false },
    );
    const found = await this.collection
      .find({ _id: { $in: requests.map(({ id }) => id) } }, { batchSize: 10_000 })
      .toArray();
    const leases = new Map(
      found.map(({ _id: id, holder, epoch, length, lapses = 0 }) => [
        holder,
        { id, epoch, length, lapses },
      ]),
    );
    return holders.map((holder) => leases.get(holder));
  }

  private find(filter: Filter<LogDocument>): Promise<LogView[]> {
    return this.collection.find(filter, { batchSize: 10_000 }).project<LogView>(VIEW).toArray();
  }

  private async areHeld(leases: Lease[]): Promise<boolean[]> {
    const held = await this.collection
      .find({ $or: leases.map(heldBy) }, { projection: { epoch: 1 } })
      .toArray();
    const keys = new Set(held.map(({ _id, epoch }) => `${_id} ${epoch}`));
    return leases.map(({ id, epoch }) => keys.has(`${id} ${epoch}`));
  }
}

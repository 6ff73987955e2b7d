import { Batcher } from '@isoline/calls';
import { UnavailableError } from '@isoline/core';
import type { Entry } from '@isoline/history';
import { type Collection, type Db, MongoBulkWriteError, ObjectId } from 'mongodb';
import { Blobs, isDuplicate } from './database';

/** A larger head or payload goes to GridFS. A document holds 16 MiB. */
const MAX_INLINE_BYTES = 4 << 20;
/** A smaller append does not wait behind the births of fast runs. */
const SMALL_APPEND_BYTES = 16 << 10;
const NO_BYTES = new Uint8Array();

interface CommitDocument {
  readonly run: string;
  readonly sequence: number;
  readonly head: Uint8Array | ObjectId;
  readonly payload: Uint8Array | ObjectId;
}

const bytesOf = (documents: CommitDocument[]): number =>
  documents.reduce(
    (bytes, { payload }) => bytes + (payload instanceof ObjectId ? 0 : payload.length),
    0,
  );

/** Commits `from` … `to − 1`. */
type Range = { readonly run: string; readonly from: number; readonly to: number };

/** A document for each commit. The unique index on (run, sequence) makes a second writer lose. */
export class Commits {
  /** The runs whose commits someone waits for, which are inserted first. */
  readonly awaited = new Set<string>();
  private readonly collection: Collection<CommitDocument>;
  private readonly blobs: Blobs;
  /** Many runs' appends share one insert, and so one flush of the journal. */
  private readonly inserts = new Batcher<CommitDocument[], void>(
    (appends) => this.insertAll(appends),
    {
      calls: 2,
      items: 1000,
      bytesOf,
      isUrgent: (documents) =>
        this.awaited.has(documents[0].run) || bytesOf(documents) < SMALL_APPEND_BYTES,
    },
  );

  /** A run is restored and concluded by many small reads, which many runs share. */
  private readonly headReads = new Batcher<Range, CommitDocument[]>(
    (ranges) => this.find(ranges, false),
    { calls: 4, items: 64 },
  );

  constructor(database: Db) {
    this.collection = database.collection('commits');
    this.blobs = new Blobs(database, 'bulk');
  }

  async prepare(): Promise<void> {
    await this.collection.createIndex({ run: 1, sequence: 1 }, { unique: true });
  }

  async insert(run: string, first: number, entries: readonly Entry[]): Promise<void> {
    const stored = (bytes: Uint8Array): Promise<ObjectId> | Uint8Array =>
      bytes.length > MAX_INLINE_BYTES ? this.blobs.put(run, bytes) : bytes;
    const documents: CommitDocument[] = [];
    for (const [index, { head, payload }] of entries.entries())
      documents.push({
        run,
        sequence: first + index,
        head: await stored(head),
        payload: await stored(payload),
      });
    if (documents.length > 0) await this.inserts.ask(documents);
  }

  async read(run: string, from: number, to: number, withPayloads: boolean): Promise<Entry[]> {
    const range = { run, from, to: Math.min(to, from + (withPayloads ? 16 : 512)) };
    const documents = withPayloads
      ? (await this.find([range], true))[0]
      : await this.headReads.ask(range);
    const entries: Entry[] = [];
    for (const document of documents) entries.push(await this.entryOf(document));
    return entries;
  }

  /** Whatever has been inserted, even past the log's `length`. */
  async last(run: string, length: number): Promise<{ sequence: number; entry: Entry } | undefined> {
    const [entry, beyond] = await this.read(run, length - 1, length + 1, false);
    if (entry && !beyond) return { sequence: length - 1, entry };
    const document = await this.collection.findOne(
      { run },
      { sort: { sequence: -1 }, projection: { payload: 0 } },
    );
    return document
      ? { sequence: document.sequence, entry: await this.entryOf(document) }
      : undefined;
  }

  /** With those of its runs, if it is a sweep: their ids sort between `id.` and `id/`. */
  async purge(id: string): Promise<void> {
    const range = { $gte: id, $lt: id.includes('.') ? `${id}\0` : `${id}/` };
    await this.collection.deleteMany({ run: range });
    await this.blobs.remove({ filename: range });
  }

  private async find(ranges: Range[], withPayloads: boolean): Promise<CommitDocument[][]> {
    const found = await this.collection
      .find(
        { $or: ranges.map(({ run, from, to }) => ({ run, sequence: { $gte: from, $lt: to } })) },
        { projection: { _id: 0, ...(!withPayloads && { payload: 0 }) }, batchSize: 1 << 16 },
      )
      .toArray();
    found.sort((one, other) => one.sequence - other.sequence);
    return ranges.map(({ run, from, to }) =>
      found.filter((own) => own.sequence >= from && own.sequence < to && own.run === run),
    );
  }

  private async entryOf({ head, payload = NO_BYTES }: CommitDocument): Promise<Entry> {
    const bytesOf = (stored: Uint8Array | ObjectId): Promise<Uint8Array> | Uint8Array =>
      stored instanceof ObjectId ? this.blobs.get(stored) : stored;
    return { head: await bytesOf(head), payload: await bytesOf(payload) };
  }

  /** In order, since an unordered insert writes on past a duplicate. A duplicate fails only its own append. */
  private async insertAll(appends: CommitDocument[][]): Promise<(void | Promise<void>)[]> {
    if (appends.length === 0) return [];
    try {
      await this.collection.insertMany(appends.flat(), { ordered: true });
      return appends.map(() => undefined);
    } catch (error) {
      if (
        !(error instanceof MongoBulkWriteError && isDuplicate(error)) ||
        error.result.getWriteConcernError()
      )
        throw error;
      let inserted = error.insertedCount;
      const loser = appends.findIndex(({ length }) => (inserted -= length) < 0);
      const later = await this.insertAll(appends.slice(loser + 1));
      const lost = Promise.reject(
        new UnavailableError(`Another writer has taken ${appends[loser][0].run} over.`),
      );
      lost.catch(() => undefined);
      return [...appends.slice(0, loser).map(() => undefined), lost, ...later];
    }
  }
}

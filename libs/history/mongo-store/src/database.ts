import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { retrying } from '@isoline/calls';
import { InputError, UnavailableError } from '@isoline/core';
import { type Db, GridFSBucket, MongoClient, MongoError, type ObjectId } from 'mongodb';

/** What the store needs of the process that it runs in. */
export interface MongoContext {
  readonly settings: {
    readonly MONGODB_URL: string;
    readonly MONGODB_DATABASE: string;
    readonly LEASE_SECONDS: number;
  };
  readonly log: { warn(message: string): void };
  /** Aborts when the process is told to stop. */
  readonly signal: AbortSignal;
  readonly closeOnStop: <Resource extends { close(): unknown }>(resource: Resource) => Resource;
  /** Does it now, and again after each pause. */
  readonly repeat: (
    what: string,
    pauseMs: number,
    action: () => Promise<unknown>,
    options?: { whileStopping: boolean },
  ) => void;
}

/**
 * Connects at its first use. Every write is journaled on a majority, and every read is the primary's,
 * or acknowledged writes could be lost. A URL's options override the client's, but not the database's.
 */
export const storeDatabase = ({ MONGODB_URL, MONGODB_DATABASE }: MongoContext['settings']): Db =>
  clientOf(MONGODB_URL).db(MONGODB_DATABASE, {
    writeConcern: { w: 'majority', journal: true },
    readPreference: 'primary',
  });

/** Waits until MongoDB answers. */
export async function openDatabase({
  settings,
  log,
  closeOnStop,
  signal,
}: MongoContext): Promise<Db> {
  const database = storeDatabase(settings);
  const client = closeOnStop(database.client);
  const probe = () =>
    client.connect().then(() => database.listCollections({}, { nameOnly: true }).toArray());
  await retrying(Infinity, probe, {
    signal,
    shouldRetry: () => true,
    onFailedAttempt: ({ error }) => log.warn(`Waiting for MongoDB: ${error.message}`),
  });
  return database;
}

function clientOf(url: string): MongoClient {
  try {
    return new MongoClient(url, {
      serverSelectionTimeoutMS: 3000,
      socketTimeoutMS: 120_000,
      heartbeatFrequencyMS: 2000,
      maxPoolSize: 16,
      promoteBuffers: true,
      ignoreUndefined: true,
    });
  } catch {
    throw new InputError('ISOLINE_MONGODB_URL is not a connection string that MongoDB takes.');
  }
}

/** Runs something on MongoDB, and takes each of its failures for a temporary one. */
export async function withMongoErrors<Result>(action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof MongoError
      ? new UnavailableError(`MongoDB failed: ${error.message}`, { cause: error })
      : error;
  }
}

export const isDuplicate = (error: unknown): boolean =>
  (error as MongoError | undefined)?.code === 11000;

/** Bytes that are too many for a document. Several can have one name, and go together. */
export class Blobs {
  private readonly bucket: GridFSBucket;

  constructor(database: Db, bucketName: string) {
    this.bucket = new GridFSBucket(database, { bucketName, chunkSizeBytes: 4 << 20 });
  }

  async put(name: string, bytes: Uint8Array): Promise<ObjectId> {
    const upload = this.bucket.openUploadStream(name);
    await pipeline(
      Readable.from([Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
      upload,
    );
    return upload.id;
  }

  async get(id: ObjectId): Promise<Buffer> {
    return Buffer.concat((await this.bucket.openDownloadStream(id).toArray()) as Buffer[]);
  }

  async find(name: string): Promise<ObjectId | undefined> {
    return (await this.bucket.find({ filename: name }).next())?._id;
  }

  async remove(filter: Parameters<GridFSBucket['find']>[0]): Promise<void> {
    for await (const { _id } of this.bucket.find(filter)) await this.bucket.delete(_id);
  }
}

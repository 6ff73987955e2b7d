import { randomUUID } from 'node:crypto';
import { withMongoErrors } from '@isoline/mongo-store';
import type { Collection, Db } from 'mongodb';

/** Whether a runner takes more runs, and if not, which limit it is at. */
export type Room = 'free' | 'runs' | 'memory';

/** The runners that are alive, each as it last reported itself. */
export class RunnerList {
  private readonly collection: Collection<{ _id: string; room: Room; until: Date }>;
  private readonly id = randomUUID();

  constructor(database: Db) {
    this.collection = database.collection('runners', { writeConcern: { w: 1, journal: false } });
  }

  /** Enters this process, for so long. */
  async report(room: Room, ms: number): Promise<void> {
    const update = [{ $set: { room, until: { $add: ['$$NOW', ms] } } }];
    await withMongoErrors(() =>
      this.collection.updateOne({ _id: this.id }, update, { upsert: true }),
    );
  }

  async rooms(): Promise<Room[]> {
    const isAlive = { $expr: { $gt: ['$until', '$$NOW'] } };
    const alive = await withMongoErrors(() => this.collection.find(isAlive).toArray());
    return alive.map(({ room }) => room);
  }

  async tidy(): Promise<void> {
    await this.collection.deleteMany({ $expr: { $lt: ['$until', '$$NOW'] } });
  }
}

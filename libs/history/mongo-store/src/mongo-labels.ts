import { Batcher } from '@isoline/calls';
import {
  keyOfName,
  type LabelChange,
  type Labels,
  type LabelStore,
  NameTakenError,
  NO_LABELS,
  NotFoundError,
  relabelled,
} from '@isoline/history';
import type { Collection, Db } from 'mongodb';
import { isDuplicate, withMongoErrors } from './database';

/** Users' text is only ever a value in it. */
interface LabelDocument extends Labels {
  readonly _id: string;
  /** Of its name. The unique index on it settles a race. */
  readonly key?: string;
  /** Rises with each change, so that of two at once neither is lost. */
  readonly revision: number;
}

const labelsIn = ({ name, tags, note }: Labels): Labels => ({ name, tags, note });

export class MongoLabels implements LabelStore {
  private readonly collection: Collection<LabelDocument>;
  private readonly reads = new Batcher<string, Labels>(
    async (ids) => {
      const found = await this.find(ids);
      return ids.map((id) => found.get(id) ?? NO_LABELS);
    },
    { calls: 2, items: 2000 },
  );

  constructor(
    database: Db,
    private readonly exists: (id: string) => Promise<boolean>,
  ) {
    this.collection = database.collection('labels');
  }

  async prepare(): Promise<void> {
    await this.collection.createIndex({ key: 1 }, { unique: true, sparse: true });
  }

  get(id: string): Promise<Labels> {
    return withMongoErrors(() => this.reads.ask(id));
  }

  /** Of the logs that have any, among those given or else all. */
  async find(ids?: string[]): Promise<Map<string, Labels>> {
    const found = this.collection.find(ids ? { _id: { $in: ids } } : {}, { batchSize: 10_000 });
    return new Map((await found.toArray()).map((own) => [own._id, labelsIn(own)]));
  }

  idOf(name: string): Promise<string | undefined> {
    return withMongoErrors(async () => {
      const id = (await this.collection.findOne({ key: keyOfName(name) }))?._id;
      if (id === undefined || (await this.exists(id))) return id;
      // Its log's removal was cut short.
      await this.purge(id);
      return undefined;
    });
  }

  change(id: string, change: LabelChange): Promise<void> {
    return withMongoErrors(async () => {
      while (!(await this.tryChange(id, change)));
      if (await this.exists(id)) return;
      await this.purge(id);
      throw new NotFoundError(id);
    });
  }

  async purge(id: string): Promise<void> {
    await this.collection.deleteOne({ _id: id });
  }

  /** Returns false where another change came between. */
  private async tryChange(id: string, change: LabelChange): Promise<boolean> {
    const before = await this.collection.findOne({ _id: id });
    const { revision = 0 } = before ?? {};
    const after = relabelled(before ?? NO_LABELS, change);
    const { name } = after;
    const holder = (name !== null && (await this.idOf(name))) || id;
    if (holder !== id) throw new NameTakenError(name!, holder);
    const document = {
      ...after,
      revision: revision + 1,
      ...(name !== null && { key: keyOfName(name) }),
    };
    try {
      await this.collection.replaceOne({ _id: id, revision }, document, { upsert: true });
      return true;
    } catch (error) {
      if (isDuplicate(error)) return false;
      throw error;
    }
  }
}

import { inParts } from '@isoline/calls';
import { Standing } from '@isoline/contracts';
import { IsolineError, UnavailableError } from '@isoline/core';
import {
  type Commit,
  History,
  isUnderWay,
  NotFoundError,
  oldestFirst,
  sweepOf,
} from '@isoline/history';
import type { Listed, Profile, Story } from '@isoline/lab';
import type { Instance } from '@isoline/landscapes';
import { type MongoStore, withMongoErrors } from '@isoline/mongo-store';
import {
  profileOf,
  readProfile,
  readStory,
  statusOf,
  type StoryPart,
  storyPartOf,
  summaryOf,
  unreadable,
} from '@isoline/queries';
import { type RunState, stateOf } from '@isoline/replay';
import type { Collection, Db } from 'mongodb';

const MAX_PROFILE_LENGTH = 1 << 20;

interface RunModel {
  readonly _id: string;
  /** How many commits it has taken in. */
  readonly length: number;
  /** As JSON, since it holds users' names, and BSON does not take every name for a key. */
  readonly problem: string;
  /** As JSON. One that is too large to keep is read when it is wanted. */
  readonly profile?: string;
  readonly standing: Uint8Array;
  readonly time: number;
}

type PointsModel = StoryPart & {
  readonly _id: string;
  readonly run: string;
  readonly sequence: number;
};

/**
 * A summary and the plots' points for each run. They are folds of the store, and can be dropped. A
 * query first brings them up to the store, so the bus only decides how much is left to do then.
 */
export class ReadModels {
  private readonly runs: Collection<RunModel>;
  private readonly points: Collection<PointsModel>;
  /** One change at a time, so that a rebuild never meets half an update. */
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    database: Db,
    private readonly store: MongoStore,
  ) {
    // Lost writes are made again from the store. The journal keeps their order, so no summary is ahead of its points.
    const options = { writeConcern: { w: 1, journal: false } };
    // Version 0.1.0 has `model_runs`, whose problems are documents. It can serve beside this one during an upgrade.
    this.runs = database.collection('model_summaries', options);
    this.points = database.collection('model_points', options);
  }

  static async open(database: Db, store: MongoStore): Promise<ReadModels> {
    const models = new ReadModels(database, store);
    await withMongoErrors(() => models.points.createIndex({ run: 1, sequence: 1 }));
    return models;
  }

  /** Takes in commits from the bus. A repeat is ignored, and a gap is filled from the store. */
  receive(commits: ReadonlyMap<string, Commit[]>): Promise<unknown> {
    const own = [...commits].filter(([id]) => !sweepOf(id));
    return this.update(new Map(own.map(([id, received]) => [id, { received }])));
  }

  /** Catches up with whatever the store has touched lately, removals included. */
  async poll(milliseconds: number): Promise<void> {
    const logs = await withMongoErrors(() => this.store.logs.topLevel('', milliseconds));
    await this.update(
      new Map(logs.filter(({ isReady }) => isReady).map(({ id, length }) => [id, { length }])),
    );
    const gone = logs.filter(({ isReady }) => !isReady).map(({ id }) => id);
    if (gone.length > 0) await this.inTurn(() => this.drop({ $in: gone }));
  }

  async list(withProfiles = false): Promise<Listed[]> {
    const logs = new Map(
      (await withMongoErrors(() => this.store.logs.topLevel(''))).map((log) => [log.id, log]),
    );
    const models = await this.update(logs);
    for (const [id, model] of models) {
      const { status } = model instanceof Error ? {} : Standing.decode(model.standing);
      // The runners have given up a run whose last commit was damaged after it was taken in here.
      if (status && isUnderWay(status) && !logs.get(id)!.isUnsettled)
        await History.open(this.store, id)
          .then((history) => history.last())
          .catch((error: unknown) => models.set(id, keepingOwnFaults(error)));
    }
    const labels = await withMongoErrors(() => this.store.labels.find());
    const listed: Listed[] = [];
    for (const id of oldestFirst([...logs.keys()])) {
      const model = models.get(id)!;
      const { hasWriter, owner } = logs.get(id)!;
      if (model instanceof Error) {
        if (!(model instanceof NotFoundError))
          listed.push(unreadable(id, model.message, labels.get(id), owner));
        continue;
      }
      const standing = Standing.decode(model.standing);
      const status = statusOf({ ...model, standing }, hasWriter, true);
      const problem = JSON.parse(model.problem) as Instance | null;
      const summary = summaryOf(id, problem, standing, status, labels.get(id), owner);
      listed.push(withProfiles ? { ...summary, profile: await this.profileIn(model) } : summary);
    }
    return listed;
  }

  private async profileIn({ _id, profile }: RunModel): Promise<Profile> {
    return profile
      ? (JSON.parse(profile) as Profile)
      : readProfile(await History.open(this.store, _id));
  }

  async story(id: string): Promise<Story> {
    const history = await History.open(this.store, id);
    // A sweep's runs are many and short, and are seldom looked at one by one.
    if (sweepOf(id)) return readStory(history);
    const model = (await this.update(new Map([[id, history]]))).get(id);
    if (model instanceof Error) throw model;
    return this.inTurn(() =>
      readStory(
        history,
        this.points.find({ run: id, sequence: { $lt: history.length } }).sort({ sequence: 1 }),
      ),
    );
  }

  async rebuild(): Promise<number> {
    await this.inTurn(() => this.drop({ $exists: true }));
    return (await this.list()).length;
  }

  /** Brings each run's models to the length given, or as far as what was received. */
  private update(
    wanted: ReadonlyMap<string, { length?: number; received?: Commit[] }>,
  ): Promise<Map<string, RunModel | Error>> {
    return this.inTurn(async () => {
      const results = new Map<string, RunModel | Error>();
      for await (const part of inParts(wanted, () => 0)) {
        if (part.length === 0) continue;
        const known = new Map(
          (await this.runs.find({ _id: { $in: part.map(([id]) => id) } }).toArray()).map(
            (model) => [model._id, model],
          ),
        );
        const points: PointsModel[] = [];
        const folded = await Promise.all(
          part.map(([id, own]) =>
            this.fold(id, known.get(id), own, points).catch(keepingOwnFaults),
          ),
        );
        folded.forEach((model, index) => results.set(part[index][0], model));
        const changed = folded.filter(
          (model): model is RunModel => !(model instanceof Error) && model !== known.get(model._id),
        );
        if (points.length > 0)
          await this.points.bulkWrite(points.map(replacing), { ordered: false });
        if (changed.length > 0)
          await this.runs.bulkWrite(changed.map(replacing), { ordered: false });
      }
      return results;
    });
  }

  private async fold(
    id: string,
    known: RunModel | undefined,
    { length, received = [] }: { length?: number; received?: Commit[] },
    points: PointsModel[],
  ): Promise<RunModel> {
    let model = known;
    let hasChanged = false;
    const take = (commit: Commit): void => {
      const { sequence, standing, time, events } = commit;
      const own = storyPartOf(commit);
      if (Object.values(own).some((list: unknown[]) => list.length > 0))
        points.push({ _id: `${id} ${sequence}`, run: id, sequence, ...own });
      const problem =
        model?.problem ??
        JSON.stringify(standing.runs ? null : (stateOf(events) as RunState).setup.problem);
      hasChanged ||= events.some(({ kind }) =>
        ['amended', 'changed', 'forked'].includes(kind.$case),
      );
      model = {
        _id: id,
        profile: model ? model.profile : kept(profileOf(stateOf(events))),
        length: sequence + 1,
        problem,
        standing: Standing.encode(standing).finish(),
        time,
      };
    };
    for (const commit of received) if (commit.sequence === (model?.length ?? 0)) take(commit);
    if (
      (model?.length ?? 0) <
      (length ?? Math.max(0, ...received.map(({ sequence }) => sequence)) + 1)
    ) {
      const history = await History.open(this.store, id);
      const after = model && (await history.commit(model.length - 1));
      for await (const { commit } of history.read({ after })) take(commit);
    }
    if (!hasChanged) return model!;
    return { ...model!, profile: kept(await readProfile(await History.open(this.store, id))) };
  }

  /** The summaries go first, since one says that its points are there. */
  private async drop(run: { $in: string[] } | { $exists: true }): Promise<void> {
    await this.runs.deleteMany({ _id: run });
    await this.points.deleteMany({ run });
  }

  private inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(() => withMongoErrors(action));
    this.queue = done.catch(() => undefined);
    return done;
  }
}

function kept(profile: Profile): string | undefined {
  const json = JSON.stringify(profile);
  return json.length <= MAX_PROFILE_LENGTH ? json : undefined;
}

const replacing = <Model extends { _id: string }>(model: Model) => ({
  replaceOne: { filter: { _id: model._id }, replacement: model, upsert: true },
});

/** A run that is removed or damaged spoils only its own line of a list. */
function keepingOwnFaults(error: unknown): Error {
  if (error instanceof IsolineError && !(error instanceof UnavailableError)) return error;
  throw error;
}

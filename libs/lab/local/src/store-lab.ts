import { IsolineError } from '@isoline/core';
import {
  type Commit,
  History,
  newId,
  NotFoundError,
  oldestFirst,
  type Store,
} from '@isoline/history';
import {
  type Champion,
  type Evaluation,
  type EvaluationOptions,
  type Front,
  type FrontOptions,
  type Importance,
  isActive,
  type Lab,
  type LabelChange,
  type Lineage,
  type Listed,
  type ListOptions,
  type Moment,
  type Plateaus,
  type Replay,
  type ReplicateOptions,
  type RunEvent,
  type StartOptions,
  type Story,
  type Summary,
  type Trial,
  type Verdict,
} from '@isoline/lab';
import {
  type AnalysisOptions,
  analyzeLandscape,
  type LandscapeAnalysis,
} from '@isoline/landscape-analysis';
import { isBuiltIn, spaceOf } from '@isoline/landscapes';
import { attributesOf, type Trace, traced } from '@isoline/observability';
import {
  championsOf,
  designIn,
  evaluationsIn,
  eventsIn,
  frontOf,
  importanceOf,
  labelsOf,
  lineageOf,
  plateausOf,
  readProfile,
  readStory,
  replayOf,
  resolveName,
  resolveTopLevel,
  summarize,
  trialsIn,
  unreadable,
  verify,
  watchHistory,
} from '@isoline/queries';
import { positionOf, readData, readState, replayTo } from '@isoline/replay';
import {
  createReplicates,
  createSweep,
  entriesOfFork,
  evaluateTexts,
  forkAt,
  type Host,
  type Launcher,
  requeue,
  Run,
  sendCommand,
  swap,
} from '@isoline/runtime';
import {
  type Assignments,
  dataOf,
  type Design,
  type Files,
  planOf,
  refusePastStops,
  unpack,
} from '@isoline/spec';
import { exportBundle } from './bundle/export';
import { importBundle } from './bundle/import';
import { createLabelled } from './labelling';

interface Caller {
  /** The runs that it starts join this. */
  readonly trace?: Trace;
  /** Of its token. It owns the runs that it starts, and is recorded in those that it steers. */
  readonly name?: string;
}

/**
 * The lab over a store. What differs between a laptop and a cluster is the store and the
 * host. A caller that may have to repeat a steering call passes the request's id, so that the call acts once.
 */
export class StoreLab implements Lab {
  private readonly launcher: Launcher;

  constructor(
    private readonly store: Store,
    private readonly host: Host,
    private readonly caller: Caller = {},
  ) {
    this.launcher = host.launcher;
  }

  /** The same lab, for one of a cluster's callers. */
  within(caller: Caller): StoreLab {
    return new StoreLab(this.store, this.host, caller);
  }

  submit(spec: unknown, files: Files = {}, options: StartOptions = {}): Promise<Summary> {
    return this.start('submit', options, async (id, trace) => {
      files = await unpack(files);
      const plan = planOf(this.host.resolvePaths(spec), files, await this.host.check());
      const { name: owner } = this.caller;
      const run = Run.start(plan, dataOf(spec, files), trace, owner);
      await this.store.create(id, run.take(), { owner });
    });
  }

  async resume(name: string, set: Assignments = {}, request = newId()): Promise<Summary> {
    const id = await resolveTopLevel(this.store, name);
    const { store, host, caller } = this;
    return (await requeue(store, id, host.resolvePaths(set), request, host, caller.name))
      ? this.launch('resume', id)
      : this.summary(id);
  }

  fork(
    name: string,
    moment: Moment,
    set: Assignments = {},
    options: StartOptions = {},
  ): Promise<Summary> {
    return this.start('fork', options, async (id) => {
      const parent = await this.open(name);
      const fork = await forkAt(
        parent,
        moment,
        this.host.resolvePaths(set),
        await this.host.check(),
        this.caller.name,
      );
      refusePastStops(set, fork.run.population);
      this.host.authorize?.(fork.run);
      await this.store.create(id, entriesOfFork(parent, fork, id), { owner: this.caller.name });
    });
  }

  sweep(study: unknown, files: Files = {}, options: StartOptions = {}): Promise<Summary> {
    return this.start('sweep', options, async (id) =>
      createSweep(
        this.store,
        id,
        this.host.resolvePaths(study),
        await unpack(files),
        this.host,
        this.caller.name,
      ),
    );
  }

  replicate(
    name: string,
    moment: Moment,
    set: Assignments,
    runs: number,
    { vary = {}, ...options }: ReplicateOptions = {},
  ): Promise<Summary> {
    return this.start('replicate', options, async (id) =>
      createReplicates(
        await this.open(name),
        id,
        { moment, runs, ...this.host.resolvePaths({ set, vary }) },
        this.host,
        this.caller.name,
      ),
    );
  }

  async swap(name: string, set: Assignments, request = newId()): Promise<{ at: number }> {
    const id = await resolveTopLevel(this.store, name);
    const { store, host, caller } = this;
    return {
      at: await swap(store, id, host.resolvePaths(set), request, await host.check(), caller.name),
    };
  }

  async pause(name: string, request = newId()): Promise<Summary> {
    const { id, status } = await this.summary(await resolveTopLevel(this.store, name));
    if (isActive(status) || status === 'interrupted')
      await sendCommand(this.store, id, { pause: true, by: this.caller.name }, request);
    return this.summary(id);
  }

  async remove(name: string): Promise<{ id: string }> {
    const id = await resolveTopLevel(this.store, name);
    await this.store.remove(id);
    return { id };
  }

  async label(name: string, change: LabelChange): Promise<Summary> {
    const id = await resolveTopLevel(this.store, name);
    await this.store.labels.change(id, change);
    return this.summary(id);
  }

  async list({ profiles = false, run }: ListOptions = {}): Promise<Listed[]> {
    const { store, launcher } = this;
    const listed: Listed[] = [];
    for (const id of run ? [await this.resolve(run)] : oldestFirst(await store.ids(''))) {
      try {
        const history = await History.open(store, id);
        const summary = await summarize(history, launcher.relaunches);
        listed.push(profiles ? { ...summary, profile: await readProfile(history) } : summary);
      } catch (error) {
        if (!(error instanceof IsolineError)) throw error;
        if (!(error instanceof NotFoundError))
          listed.push(unreadable(id, error.message, await labelsOf(store, id)));
      }
    }
    return listed;
  }

  resolve(name: string): Promise<string> {
    return resolveName(this.store, name);
  }

  async summary(name: string): Promise<Summary> {
    return summarize(await this.open(name), this.launcher.relaunches);
  }

  async story(name: string): Promise<Story> {
    return readStory(await this.open(name));
  }

  async *follow(name: string, signal?: AbortSignal): AsyncGenerator<Summary> {
    for await (const history of watchHistory(
      this.store,
      this.launcher,
      await resolveName(this.store, name),
      signal,
    ))
      yield await summarize(history, this.launcher.relaunches);
  }

  watch(name: string, signal?: AbortSignal): AsyncGenerator<RunEvent> {
    return eventsIn(this.commits(name, 0, signal));
  }

  /** From the commit with this sequence number, until the run stops. */
  async *commits(name: string, from: number, signal?: AbortSignal): AsyncGenerator<Commit> {
    let after: Commit | undefined;
    for await (const history of watchHistory(
      this.store,
      this.launcher,
      await resolveName(this.store, name),
      signal,
    )) {
      if (from > 0) after ??= await history.commit(from - 1);
      for await (const { commit } of history.read({ after })) yield (after = commit);
    }
  }

  async replay(name: string, moment: Moment = {}): Promise<Replay> {
    const history = await this.open(name);
    return replayOf(await replayTo(history, await positionOf(history, moment)));
  }

  async *champions(name: string): AsyncGenerator<Champion> {
    yield* championsOf(await this.open(name));
  }

  async *evaluations(name: string, options?: EvaluationOptions): AsyncGenerator<Evaluation> {
    for await (const batch of evaluationsIn(await this.open(name), options)) yield* batch;
  }

  async front(name: string, options?: FrontOptions): Promise<Front> {
    return frontOf(await this.open(name), options);
  }

  async importance(name: string): Promise<Importance> {
    return importanceOf(await this.open(name));
  }

  async lineage(name: string): Promise<Lineage> {
    return lineageOf(await this.open(name));
  }

  async plateaus(name: string): Promise<Plateaus> {
    return plateausOf(await this.open(name));
  }

  async data(name: string): Promise<Uint8Array> {
    const history = await this.open(name);
    return readData(
      this.store,
      history.id,
      (await readState(history, await history.commit(0))).setup,
    );
  }

  async verify(name: string): Promise<Verdict> {
    return verify(this.store, await resolveName(this.store, name));
  }

  async design(name: string): Promise<Design> {
    return designIn(await this.open(name));
  }

  async *trials(name: string, { curves = false } = {}): AsyncGenerator<Trial> {
    const history = await this.open(name);
    yield* trialsIn(history, curves, () => summarize(history, this.launcher.relaunches));
  }

  async *exportBundle(name: string): AsyncGenerator<Uint8Array> {
    yield* exportBundle(await this.open(name));
  }

  async importBundle(bytes: AsyncIterable<Uint8Array>): Promise<Summary> {
    return this.summary(await importBundle(this.store, bytes, this.caller.name));
  }

  async evaluate(
    spec: unknown,
    genomes: readonly string[],
    files: Files = {},
  ): ReturnType<Lab['evaluate']> {
    files = await unpack(files);
    const plan = planOf(this.host.resolvePaths(spec), files, await this.host.check());
    const { problem } = plan.setup;
    const values = isBuiltIn(problem)
      ? evaluateTexts(problem, dataOf(spec, files), genomes)
      : await this.host.evaluate(plan, genomes);
    const { seed } = problem;
    return spaceOf(problem).objectives
      ? { seed, fitness: [], objectives: values }
      : { seed, fitness: values.flat() };
  }

  async analyze(
    spec: unknown,
    options: AnalysisOptions = {},
    files: Files = {},
  ): Promise<LandscapeAnalysis> {
    files = await unpack(files);
    const { problem } = planOf(this.host.resolvePaths(spec), files, await this.host.check()).setup;
    return analyzeLandscape(problem, dataOf(spec, files), options);
  }

  async close(): Promise<void> {
    await this.launcher.close?.();
  }

  private async open(name: string): Promise<History> {
    return History.open(this.store, await resolveName(this.store, name));
  }

  private start(
    verb: string,
    { id = newId(), ...labels }: StartOptions,
    create: (id: string, trace: Trace | undefined) => Promise<void>,
  ): Promise<Summary> {
    return this.launch(verb, id, (trace) =>
      createLabelled(this.store, id, labels, () => create(id, trace)),
    );
  }

  private async launch(
    verb: string,
    id: string,
    create?: (trace: Trace | undefined) => Promise<void>,
  ): Promise<Summary> {
    const { trace: parent } = this.caller;
    await traced(verb, { parent, attributes: attributesOf(id) }, async (trace) => {
      await create?.(trace);
      await this.launcher.launch(id, trace);
    });
    return this.summary(id);
  }
}

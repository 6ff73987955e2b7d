import {
  LabServiceDefinition,
  type Registration,
  type Summary as SentSummary,
  type TokenHolder,
} from '@isoline/contracts';
import { InputError, IsolineError } from '@isoline/core';
import {
  type CallLimits,
  type CallTelemetry,
  championFromWire,
  connect,
  type Destination,
  labelsToWire,
  memberFromWire,
  summaryFromWire,
  trialFromWire,
} from '@isoline/grpc';
import { type Event, newId } from '@isoline/history';
import type {
  Champion,
  Evaluation,
  EvaluationOptions,
  Front,
  FrontOptions,
  FrontPoint,
  Importance,
  Lab,
  LabelChange,
  Lineage,
  Listed,
  ListOptions,
  Member,
  Moment,
  Plateaus,
  Replay,
  ReplicateOptions,
  RunEvent,
  StartOptions,
  Story,
  Summary,
  Trial,
  Verdict,
} from '@isoline/lab';
import type { AnalysisOptions, LandscapeAnalysis } from '@isoline/landscape-analysis';
import { observer } from '@isoline/observability';
import { eventsIn } from '@isoline/queries';
import { type Assignments, type Design, type Files, withinClusterLimit } from '@isoline/spec';
import { resumedBytes } from './resumed-bytes';
import { RetryPolicy } from './retry-policy';

/** A fork, a verification or a replay takes as long as its history is. */
const LONG: CallLimits = { seconds: 86_400 };
const USUAL: CallLimits = { seconds: 90 };
/** A lone gateway that says nothing for so long is not just busy. */
const MAX_SILENCE_SECONDS = 300;

/** A lab on a cluster. Each call carries an id of its own, and is repeated if the cluster is briefly unavailable. */
export class RemoteLab implements Lab {
  private readonly gateway;
  private readonly retry: RetryPolicy;

  /** @param notice Is told why a call is being repeated. */
  constructor(destination: Destination, notice?: (message: string) => void) {
    this.retry = new RetryPolicy(notice);
    this.gateway = connect(LabServiceDefinition, 'The gateway', {
      maxSilenceSeconds: MAX_SILENCE_SECONDS,
      ...destination,
    });
  }

  submit(
    spec: unknown,
    files: Files = {},
    { id = newId(), ...labels }: StartOptions = {},
  ): Promise<Summary> {
    return this.launch((options) =>
      this.gateway.submit(
        { spec: toJson(spec), files: withinClusterLimit(files), id, labels: labelsToWire(labels) },
        options,
      ),
    );
  }

  sweep(
    study: unknown,
    files: Files = {},
    { id = newId(), ...labels }: StartOptions = {},
  ): Promise<Summary> {
    return this.launch((options) =>
      this.gateway.sweep(
        {
          study: toJson(study),
          files: withinClusterLimit(files),
          id,
          labels: labelsToWire(labels),
        },
        options,
      ),
    );
  }

  async fork(
    name: string,
    moment: Moment,
    set: Assignments = {},
    { id = newId(), ...labels }: StartOptions = {},
  ): Promise<Summary> {
    const run = await this.resolve(name);
    return this.launch((options) =>
      this.gateway.fork(
        { run, moment, set: toJson(set), id, labels: labelsToWire(labels) },
        options,
      ),
    );
  }

  async replicate(
    name: string,
    moment: Moment,
    set: Assignments,
    runs: number,
    { vary = {}, id = newId(), ...labels }: ReplicateOptions = {},
  ): Promise<Summary> {
    const run = await this.resolve(name);
    return this.launch((options) =>
      this.gateway.replicate(
        {
          run,
          moment,
          set: toJson(set),
          runs,
          vary: toJson(vary),
          id,
          labels: labelsToWire(labels),
        },
        options,
      ),
    );
  }

  async resume(name: string, set: Assignments = {}, request = newId()): Promise<Summary> {
    const run = await this.resolve(name);
    return this.launch((options) =>
      this.gateway.resume({ run, set: toJson(set), request }, options),
    );
  }

  async swap(name: string, set: Assignments, request = newId()): Promise<{ at: number }> {
    const run = await this.resolve(name);
    return this.retry.call(() => this.gateway.swap({ run, set: toJson(set), request }, USUAL));
  }

  async pause(name: string, request = newId()): Promise<Summary> {
    const run = await this.resolve(name);
    return this.summaryOf(() => this.gateway.pause({ run, request }, USUAL));
  }

  async remove(name: string): Promise<{ id: string }> {
    const run = await this.resolve(name);
    return this.retry.call((failures) =>
      this.gateway.remove({ run }, LONG).catch((error: unknown) => {
        // An earlier attempt removed it, and its answer was lost.
        if (failures > 0 && error instanceof InputError) return { id: run };
        throw error;
      }),
    );
  }

  async label(name: string, change: LabelChange): Promise<Summary> {
    const request = { run: await this.resolve(name), change: labelsToWire(change) };
    return this.summaryOf(() => this.gateway.label(request, USUAL));
  }

  list({ profiles = false, run = '' }: ListOptions = {}): Promise<Listed[]> {
    return this.retry.call(async () => {
      const summaries: Summary[] = [];
      for await (const part of this.gateway.list({ profiles, run }))
        summaries.push(...part.summaries.map(summaryFromWire));
      return summaries;
    });
  }

  summary(run: string): Promise<Summary> {
    return this.summaryOf(() => this.gateway.summarize({ run }));
  }

  async story(run: string): Promise<Story> {
    const { story } = await this.retry.call(() => this.gateway.getStory({ run }, LONG));
    return JSON.parse(story) as Story;
  }

  async *follow(name: string, signal?: AbortSignal): AsyncGenerator<Summary> {
    const run = await this.resolve(name);
    const open = (signal: AbortSignal) => this.gateway.follow({ run }, { signal });
    for await (const { summary } of this.retry.stream(open, signal)) yield summaryFromWire(summary);
  }

  watch(name: string, signal?: AbortSignal): AsyncGenerator<RunEvent> {
    return eventsIn(this.commits(name, signal));
  }

  private async *commits(name: string, signal?: AbortSignal) {
    const run = await this.resolve(name);
    let from = 0;
    const open = (signal: AbortSignal) => this.gateway.watch({ run, from }, { signal });
    for await (const { commit } of this.retry.stream(open, signal)) {
      from = commit!.sequence + 1;
      yield { ...commit!, events: commit!.events as Event[] };
    }
  }

  replay(run: string, moment: Moment = {}): Promise<Replay> {
    return this.retry.call(async () => {
      const population: Member[] = [];
      let replay: Replay | undefined;
      for await (const part of this.gateway.replay({ run, moment })) {
        const { evaluations, generation = null, helixAge = null, members, algorithm } = part;
        population.push(...members.map(memberFromWire));
        const selection = JSON.parse(part.selection) as Replay['selection'];
        const islands = part.islands && { islands: JSON.parse(part.islands) as Replay['islands'] };
        replay ??= {
          evaluations,
          generation,
          selection,
          ...islands,
          helixAge,
          population,
          algorithm,
        };
      }
      return replay!;
    });
  }

  async *champions(name: string): AsyncGenerator<Champion> {
    const run = await this.resolve(name);
    let seen = 0;
    const open = (signal: AbortSignal) => this.gateway.listChampions({ run }, { signal });
    for await (const { champion } of this.retry.stream(open)) {
      if (champion!.evaluation <= seen) continue;
      seen = champion!.evaluation;
      yield championFromWire(champion!);
    }
  }

  async *evaluations(name: string, options: EvaluationOptions = {}): AsyncGenerator<Evaluation> {
    const run = await this.resolve(name);
    // A stream that is opened again starts over.
    const seen = new Map<string | undefined, number>();
    const open = (signal: AbortSignal) =>
      this.gateway.listEvaluations({ ...options, run }, { signal });
    for await (const { evaluations } of this.retry.stream(open)) {
      for (const next of evaluations.map((line) => JSON.parse(line) as Evaluation)) {
        if (next.evaluation <= (seen.get(next.run) ?? 0)) continue;
        seen.set(next.run, next.evaluation);
        yield next;
      }
    }
  }

  front(run: string, { reference, ...moment }: FrontOptions = {}): Promise<Front> {
    const request = { run, moment, reference: reference && { values: [...reference] } };
    return this.retry.call(async () => {
      const points: FrontPoint[] = [];
      let front = '';
      for await (const part of this.gateway.getFront(request)) {
        front = part.front;
        for (const line of part.points) points.push(JSON.parse(line) as FrontPoint);
      }
      return { ...(JSON.parse(front) as Front), points };
    });
  }

  async importance(run: string): Promise<Importance> {
    const { importance } = await this.retry.call(() => this.gateway.getImportance({ run }, LONG));
    return JSON.parse(importance) as Importance;
  }

  async lineage(run: string): Promise<Lineage> {
    const { lineage } = await this.retry.call(() => this.gateway.getLineage({ run }, LONG));
    return JSON.parse(lineage) as Lineage;
  }

  async plateaus(run: string): Promise<Plateaus> {
    const { plateaus } = await this.retry.call(() => this.gateway.getPlateaus({ run }, LONG));
    return JSON.parse(plateaus) as Plateaus;
  }

  async data(run: string): Promise<Uint8Array> {
    return (await this.retry.call(() => this.gateway.getData({ run }, LONG))).data;
  }

  async verify(run: string): Promise<Verdict> {
    const verdict = await this.retry.call(() => this.gateway.verify({ run }, LONG));
    const { digest, method, firstDifference = null } = verdict;
    return { ok: !firstDifference, digest, method: method as Verdict['method'], firstDifference };
  }

  async design(run: string): Promise<Design> {
    const { design } = await this.retry.call(() => this.gateway.getDesign({ run }));
    return JSON.parse(design) as Design;
  }

  async *trials(name: string, { curves: withCurves = false } = {}): AsyncGenerator<Trial> {
    const run = await this.resolve(name);
    let last: Trial | undefined;
    const open = (signal: AbortSignal) => this.gateway.listTrials({ run, withCurves }, { signal });
    for await (const { trials } of this.retry.stream(open)) {
      for (const trial of trials.map(trialFromWire)) {
        if (!last || (trial.replicate - last.replicate || trial.cell - last.cell) > 0)
          yield (last = trial);
      }
    }
  }

  async *exportBundle(name: string): AsyncGenerator<Uint8Array> {
    const run = await this.resolve(name);
    yield* this.retry.stream(
      resumedBytes((signal) => this.gateway.exportBundle({ run }, { signal })),
    );
    if (this.retry.isClosed) throw new IsolineError('The lab was closed during the export.');
  }

  async importBundle(bytes: AsyncIterable<Uint8Array>): Promise<Summary> {
    async function* requests(): AsyncGenerator<{ data: Uint8Array }> {
      for await (const data of bytes) yield { data };
    }
    return summaryFromWire((await this.gateway.importBundle(requests())).summary);
  }

  async evaluate(
    spec: unknown,
    genomes: readonly string[],
    files: Files = {},
  ): ReturnType<Lab['evaluate']> {
    const { objectives, ...rest } = await this.retry.call(() =>
      this.gateway.evaluate({ spec: toJson(spec), files, genomes: [...genomes] }, LONG),
    );
    return objectives.length > 0
      ? { ...rest, objectives: objectives.map(({ values }) => values) }
      : rest;
  }

  async analyze(
    spec: unknown,
    options: AnalysisOptions = {},
    files: Files = {},
  ): Promise<LandscapeAnalysis> {
    const { analysis } = await this.retry.call(() =>
      this.gateway.analyze(
        { spec: toJson(spec), files: withinClusterLimit(files), options: toJson(options) },
        LONG,
      ),
    );
    return JSON.parse(analysis) as LandscapeAnalysis;
  }

  /** Without a role, the service must answer now, and says itself what it is. */
  async addService(given: NewService): Promise<Registration> {
    const { token = '', role = '', tls = false, ...place } = given;
    const request = { service: { ...place, role, tls, version: '' }, token };
    return (await this.retry.call(() => this.gateway.addService(request))).service!;
  }

  async services(): Promise<Registration[]> {
    return (await this.retry.call(() => this.gateway.listServices({}))).services;
  }

  async removeService(name: string): Promise<void> {
    await this.retry.call(() => this.gateway.removeService({ name }));
  }

  async addToken(
    name: string,
    { readOnly = false } = {},
  ): Promise<TokenHolder & { token: string }> {
    const { holder, token } = await this.retry.call(() =>
      this.gateway.addToken({ name, readOnly }),
    );
    return { ...holder!, token };
  }

  async tokens(): Promise<TokenHolder[]> {
    return (await this.retry.call(() => this.gateway.listTokens({}))).holders;
  }

  async removeToken(name: string): Promise<void> {
    await this.retry.call(() => this.gateway.removeToken({ name }));
  }

  /** Makes telemetry's read models anew from the store. */
  rebuild(): Promise<{ runs: number }> {
    return this.retry.call(() => this.gateway.rebuild({}, LONG));
  }

  /** Ends what is being followed or watched. The runs go on. */
  close(): Promise<void> {
    if (!this.retry.isClosed) this.gateway.close();
    this.retry.close();
    return Promise.resolve();
  }

  /** "last" can name another run by the time that a call is repeated. */
  async resolve(name: string): Promise<string> {
    return (await this.retry.call(() => this.gateway.resolve({ run: name }))).id;
  }

  /** A call that sets a run going, and so begins a trace. */
  private async launch(
    call: (options: CallLimits & CallTelemetry) => Promise<{ summary: SentSummary | undefined }>,
  ): Promise<Summary> {
    await observer.startTracing();
    return this.summaryOf(() => call({ ...LONG, cause: {} }));
  }

  private async summaryOf(
    call: () => Promise<{ summary: SentSummary | undefined }>,
  ): Promise<Summary> {
    return summaryFromWire((await this.retry.call(call)).summary);
  }
}

interface NewService {
  readonly name: string;
  readonly address: string;
  readonly role?: string;
  readonly tls?: boolean;
  readonly token?: string;
}

/** JSON would make null of an infinity or NaN, and null takes a key away. As text they are refused by name. */
const toJson = (value: unknown): string =>
  JSON.stringify(value ?? null, (_key, field: unknown) =>
    typeof field === 'number' && !Number.isFinite(field) ? String(field) : field,
  );

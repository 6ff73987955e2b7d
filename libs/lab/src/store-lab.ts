import { setTimeout } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { InputError, IsolineError } from '@isoline/core';
import {
  type Commit,
  type Entry,
  GoneError,
  History,
  newId,
  oldestFirst,
  type Store,
} from '@isoline/history';
import { type AnalysisOptions, analyzeLandscape, type LandscapeAnalysis } from '@isoline/landscapes';
import { strategies } from '@isoline/selection';
import {
  amend,
  amongStrategies,
  type Assignments,
  dataOf,
  type Files,
  planOf,
  replan,
  refuse,
  type Check,
} from '@isoline/spec';
import { championsOf } from './champions';
import { evaluateTexts } from './evaluate';
import {
  type Champion,
  isActive,
  type Lab,
  type Moment,
  type Replay,
  type RunEvent,
  type Story,
  type Summary,
  type Verdict,
} from './lab';
import type { Launcher } from './launcher';
import type { Ledger } from './ledger';
import { describe, rewind } from './moment';
import { resolve } from './names';
import { readLedger } from './replayer';
import { Run } from './run';
import { eventsOf, tellStory } from './story';
import { statusOf, summarize, unreadable } from './summary';
import { Tenure, type Wish } from './tenure';
import { verify } from './verify';

const POLL_MS = 100;
/** How long a resume waits for a claim that may be held only for a moment. */
const CLAIM_MS = 1000;
/** How long a swap or a pause waits for the run's driver. */
const ANSWER_MS = 60_000;

/** The lab over a store. What differs between a laptop and a cluster is the store and the launcher. */
export class StoreLab implements Lab {
  constructor(
    private readonly store: Store,
    private readonly launcher: Launcher,
    private readonly check: () => Promise<Check> = () =>
      Promise.resolve(amongStrategies([...strategies.keys()])),
  ) {}

  async submit(spec: unknown, files: Files = {}, id = newId()): Promise<Summary> {
    await this.store.create(
      id,
      Run.start(planOf(spec, files, await this.check()), dataOf(spec, files)).take(),
    );
    return this.launch(id);
  }

  async resume(name: string, set: Assignments = {}): Promise<Summary> {
    const id = await resolve(this.store, name);
    refuseSeed(set);
    const check = await this.check();
    const tenure = await this.claim(id);
    const isQueued = await tenure.during(async () => {
      const { run } = tenure;
      // Reads every checksum, so that nothing is ever built on a damaged history.
      for await (const _ of (await History.open(this.store, id)).read({ payloads: true }));
      await tenure.serveRequests();
      if (Object.keys(set).length > 0) run.amend(set, { check });
      else if (run.status === Status.FINISHED) return false;
      run.become(Status.QUEUED);
      return true;
    });
    return isQueued ? this.launch(id) : this.summary(id);
  }

  async fork(name: string, moment: Moment, set: Assignments = {}, id = newId()): Promise<Summary> {
    const history = await this.open(name);
    const { commit, ledger, ...replayed } = await rewind(history, moment);
    const run = new Run(replayed, ledger);
    run.forkFrom(history.id, (await readLedger(history, await history.last())).spec);
    if (Object.keys(set).length > 0) run.amend(set, { check: await this.check() });
    run.become(Status.QUEUED);
    await this.store.create(id, prefixThen(history, commit, run.take()));
    return this.launch(id);
  }

  async swap(name: string, set: Assignments, request = newId()): Promise<{ at: number }> {
    const id = await resolve(this.store, name);
    if (Object.keys(set).length === 0)
      throw new InputError('Say what to swap, such as --set selection.strategy=rank.');
    refuseSeed(set);
    const check = await this.check();
    /** When the swap landed, if it has; throws if it cannot. */
    const landing = async (): Promise<number | undefined> => {
      const history = await History.open(this.store, id);
      const last = await history.last();
      const { spec, setup, requests }: Ledger = await readLedger(history, last);
      if (requests.has(request)) return requests.get(request);
      replan(setup, amend(spec, last.standing.evaluations, set), check);
      if (last.standing.status !== Status.FINISHED) return undefined;
      throw new InputError(
        `Run ${id} has finished, so there is nothing to swap. Fork it, or resume it with more budget; both take --set.`,
      );
    };
    for (;;) {
      const at = await landing();
      if (at !== undefined) return { at };
      await this.ask(id, { swap: set }, request);
    }
  }

  async pause(name: string, request = newId()): Promise<Summary> {
    const { id, status } = await this.summary(name);
    if (status !== 'finished' && status !== 'paused') await this.ask(id, { pause: true }, request);
    return this.summary(id);
  }

  async remove(name: string): Promise<{ id: string }> {
    const id = await resolve(this.store, name);
    await this.store.remove(id);
    return { id };
  }

  async list(): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (const id of oldestFirst(await this.store.ids(''))) {
      try {
        summaries.push(
          await summarize(await History.open(this.store, id), this.launcher.relaunches),
        );
      } catch (error) {
        if (!(error instanceof IsolineError)) throw error;
        if (!(error instanceof GoneError)) summaries.push(unreadable(id, error.message));
      }
    }
    return summaries;
  }

  async summary(name: string): Promise<Summary> {
    return summarize(await this.open(name), this.launcher.relaunches);
  }

  async story(name: string): Promise<Story> {
    return tellStory(await this.open(name));
  }

  async *follow(name: string, signal?: AbortSignal): AsyncGenerator<Summary> {
    for await (const history of this.growth(name, signal))
      yield await summarize(history, this.launcher.relaunches);
  }

  async *watch(name: string, signal?: AbortSignal): AsyncGenerator<RunEvent> {
    let after: Commit | undefined;
    for await (const history of this.growth(name, signal)) {
      for await (const { commit } of history.read({ after })) yield* eventsOf((after = commit));
    }
  }

  async replay(name: string, moment: Moment = {}): Promise<Replay> {
    const { population, ledger } = await rewind(await this.open(name), moment);
    return describe(population, ledger);
  }

  async *champions(name: string): AsyncGenerator<Champion> {
    yield* championsOf(await this.open(name));
  }

  async data(name: string): Promise<Uint8Array> {
    return (await (await this.open(name)).payload(0)).data;
  }

  async verify(name: string): Promise<Verdict> {
    const id = await resolve(this.store, name);
    return verify(() => History.open(this.store, id));
  }

  async evaluate(
    spec: unknown,
    genomes: readonly string[],
    files: Files = {},
  ): Promise<{ seed: number; fitness: number[] }> {
    const { problem } = planOf(spec, files, await this.check()).setup;
    return { seed: problem.seed, fitness: evaluateTexts(problem, dataOf(spec, files), genomes) };
  }

  async analyze(spec: unknown, options: AnalysisOptions = {}, files: Files = {}): Promise<LandscapeAnalysis> {
    const { problem } = planOf(spec, files, await this.check()).setup;
    return analyzeLandscape(problem, dataOf(spec, files), options);
  }

  async close(): Promise<void> {
    await this.launcher.close?.();
  }

  private async open(name: string): Promise<History> {
    return History.open(this.store, await resolve(this.store, name));
  }

  private async launch(id: string): Promise<Summary> {
    await this.launcher.launch(id);
    return this.summary(id);
  }

  private async claim(id: string): Promise<Tenure> {
    for (
      const deadline = Date.now() + CLAIM_MS;
      Date.now() < deadline;
      await setTimeout(10 + 40 * Math.random())
    ) {
      const tenure = await Tenure.open(this.store, id);
      if (tenure) return tenure;
    }
    throw new IsolineError(
      `Run ${id} is already being driven by another process. Watch it, swap its settings, or pause it first.`,
    );
  }

  /** Posts a request and waits until it has been dealt with, dealing with it here if the run has no driver. */
  private async ask(id: string, wish: Wish, request: string): Promise<void> {
    await this.store.post(id, { id: request, body: JSON.stringify(wish) });
    const isWaiting = async (): Promise<boolean> =>
      (await this.store.requests(id)).some((waiting) => waiting.id === request);
    for (const deadline = Date.now() + ANSWER_MS; await isWaiting();) {
      if (Date.now() > deadline)
        throw new IsolineError(
          `The driver of run ${id} does not answer. The request is stored, and will be applied when it does.`,
        );
      const tenure = (await this.store.state(id)).hasWriter
        ? undefined
        : await Tenure.open(this.store, id);
      await (tenure ? tenure.during(() => tenure.serveRequests()) : setTimeout(15));
    }
  }

  /** The history now, and again each time that it has grown, until the run stops. */
  private async *growth(name: string, signal?: AbortSignal): AsyncGenerator<History> {
    const id = await resolve(this.store, name);
    for (let seen = 0; ;) {
      const driving = this.launcher.driving?.(id);
      const history = await History.open(this.store, id);
      const goesOn = isActive(
        statusOf(await history.last(), history.hasWriter, this.launcher.relaunches),
      );
      if (!goesOn) await driving;
      if (history.length > seen || !goesOn) yield history;
      if (!goesOn) return;
      seen = history.length;
      await nap(POLL_MS, driving, signal);
    }
  }
}

function refuseSeed(set: Assignments): void {
  if ('seed' in set)
    refuse(
      ['seed'],
      'cannot change in a run. Fork the run with --set seed=N to see another future.',
    );
}

async function* prefixThen(
  history: History,
  last: Commit,
  own: readonly Entry[],
): AsyncGenerator<Entry> {
  for await (const { entry } of history.read({ to: last.sequence + 1, payloads: true }))
    yield entry;
  yield* own;
}

/** Sleeps, unless `early` settles first. Leaves no timer behind. */
async function nap(
  milliseconds: number,
  early: Promise<void> | undefined,
  signal: AbortSignal | undefined,
): Promise<void> {
  const woken = new AbortController();
  const sleep = setTimeout(milliseconds, undefined, {
    signal: AbortSignal.any([woken.signal, ...(signal ? [signal] : [])]),
  });
  try {
    await Promise.race([sleep, early ?? sleep]);
  } finally {
    woken.abort();
  }
}

import { InputError, IsolineError } from '@isoline/core';
import type { Answer, FitnessFunction } from '@isoline/external';
import type { Champion, FrontPoint, Lab, Summary } from '@isoline/lab';
import type { Demand } from '@isoline/runtime';
import { assign, type Assignments, optimizingSpec, type Spec } from '@isoline/spec';
import type {
  Candidate,
  Encoding,
  NoVariables,
  Objectives,
  OnBits,
  Point,
  Variables,
} from './candidate';
import { openLabWith } from './open-lab';
import { submitSearch } from './submit-search';

export interface SearchOptions<
  Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
> {
  /** A genome is so many bits. Give this or `variables`. */
  readonly bits?: number;
  readonly variables?: Given;
  /** Of the variables. Default: native, unless an option asks for something that only bits have. */
  readonly encoding?: Coding;
  /** How many each answer has. One is met at or below 0. Default: 0. */
  readonly constraints?: number;
  /** Default: maximize. */
  readonly direction?: 'maximize' | 'minimize';
  /** In place of a direction: two or more, which each answer gives as `{ objectives: [...] }`. */
  readonly objectives?: Several;
  /** For their hypervolume: the worst value of interest for each. Default: beyond the first feasible points. */
  readonly reference?: readonly number[];
  /** Default: auto, which chooses from the space, the budget and the noise. The result names its choice. */
  readonly algorithm?: Spec['algorithm'];
  /** Candidates proposed at once. Default: the algorithm's own, or enough for the workers. */
  readonly batch?: number;
  /** A call that finishes is followed by the next at once, without waiting for its batch. The order of the answers is recorded. */
  readonly async?: boolean;
  /** Points or bit strings, which are evaluated first. */
  readonly start?: readonly (Point<Given> | string)[];
  /** A run in the same store, whose best few points are evaluated next. */
  readonly startFrom?: string;
  /** The budget. Default: 5000, unless `seconds` is given. */
  readonly evaluations?: number;
  /** Stops at the first fitness, or hypervolume, that is at least as good. */
  readonly target?: number;
  readonly seconds?: number;
  /** Whether the same genome can get another fitness. Left out, a few repeated calls check that it cannot. */
  readonly noisy?: boolean;
  /** What follows a failed evaluation and one retry. Default: stop. */
  readonly onFailure?: 'stop' | 'worst';
  /** Default: drawn, and given in the result. */
  readonly seed?: number;
  /** Any other values of the spec, by dotted path. */
  readonly set?: Assignments;
  /** It can stand for the run's id. No two runs in a store have the same. */
  readonly name?: string;
  readonly tags?: readonly string[];
  /** The folder that holds the history. Default: ISOLINE_STORE, or `.isoline`. */
  readonly store?: string;
  /** The id or name of a run to go on with. Of the options above, only the stops, `algorithm`, `batch`, `async`, `noisy`, `onFailure` and `set` then count. */
  readonly resume?: string;
  /** Interrupts the run, which can be resumed. */
  readonly signal?: AbortSignal;
  /** Called as the run starts, and then several times a second. */
  readonly onProgress?: (summary: Summary) => void;
  /** Is told of a raised batch, of idle workers, and of the points that `startFrom` gave. Default: `console.warn`. */
  readonly onNotice?: (message: string) => void;
}

export interface OptimizeOptions<
  Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
> extends SearchOptions<Given, Coding, Several> {
  readonly fitness: (candidate: Candidate<Given, NoInfer<Coding>>) => Answer | PromiseLike<Answer>;
  /** Calls of an async `fitness` that may be under way at once. Default: 1. */
  readonly workers?: number;
  /** Seconds after which a call of an async `fitness` has failed. */
  readonly timeout?: number;
}

type Found<Kind, Given extends Variables, Coding extends Encoding> = Omit<
  Kind,
  'genome' | 'variables'
> & {
  readonly variables: Point<Given>;
} & OnBits<Given, Coding, { readonly genome: string }>;

/** It has a best point, or with several objectives a front. */
export interface Result<
  Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
> extends Omit<Summary, 'best' | 'front' | 'hypervolume'> {
  readonly best: Several extends Objectives ? null : Found<Champion, Given, Coding>;
  readonly hypervolume: Several extends Objectives ? number : null;
  readonly front: Several extends Objectives
    ? NonNullable<Summary['front']> & {
        readonly points: readonly Found<FrontPoint, Given, Coding>[];
      }
    : null;
}

/** A run stopped before its end. `summary.id` names it, for `resume`. */
export class RunError extends IsolineError {
  override name = 'RunError';

  constructor(readonly summary: Summary) {
    super(summary.message ?? `Run ${summary.id} is ${summary.status}.`);
  }
}

/** The compiler keeps this list whole. */
const OPTIONS = Object.keys({
  ...{ fitness: true, bits: true, variables: true, direction: true, workers: true, timeout: true },
  ...{ evaluations: true, target: true, seconds: true, noisy: true, onFailure: true, seed: true },
  ...{ set: true, store: true, resume: true, signal: true, onProgress: true, onNotice: true },
  ...{ encoding: true, constraints: true, algorithm: true, batch: true },
  ...{
    objectives: true,
    reference: true,
    start: true,
    startFrom: true,
    name: true,
    tags: true,
    async: true,
  },
} satisfies Record<keyof OptimizeOptions, true>);

/** Finds the best genome for a function, and records the search as any other run. */
export const optimize = <
  const Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
>(
  options: OptimizeOptions<Given, Coding, Several>,
): Promise<Result<Given, Coding, Several>> => search(options, options.workers);

/** @param maxCalls Of the function, under way at once. Unlike `workers`, it has no bearing on the batch. */
export async function search<
  Given extends Variables,
  Coding extends Encoding,
  Several extends Objectives | undefined,
>(
  options: OptimizeOptions<Given, Coding, Several>,
  maxCalls: number | undefined,
  demand?: Demand,
): Promise<Result<Given, Coding, Several>> {
  const {
    fitness,
    store,
    workers,
    signal,
    resume,
    startFrom,
    name,
    tags,
    onProgress,
    onNotice = console.warn,
  } = options;
  if (typeof fitness !== 'function')
    throw new InputError('optimize needs a function as its fitness.');
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown)
    throw new InputError(`${unknown} is not an option. These are: ${OPTIONS.join(', ')}.`);
  signal?.throwIfAborted();
  const lab = await openLabWith(
    { store, workers: maxCalls, functions: { fitness: fitness as FitnessFunction } },
    { demand },
  );
  const interrupt = (): void => void lab.close();
  signal?.addEventListener('abort', interrupt);
  try {
    let summary = await (resume
      ? lab.resume(resume, amendmentsIn(options))
      : submitSearch(lab, specOf(options), { startFrom, workers, onNotice, name, tags }));
    for await (summary of lab.follow(summary.id)) onProgress?.(summary);
    if (summary.advice) onNotice(summary.advice);
    if (summary.status === 'finished')
      return (await resultOf(lab, summary)) as Result<Given, Coding, Several>;
    signal?.throwIfAborted();
    throw new RunError(summary);
  } finally {
    signal?.removeEventListener('abort', interrupt);
    await lab.close();
  }
}

async function resultOf(lab: Lab, summary: Summary): Promise<Summary> {
  const { id, best, front } = summary;
  if (!front) return { ...summary, best: { variables: {}, ...best! } };
  const points = (await lab.front(id)).points.map((point) => ({ variables: {}, ...point }));
  return { ...summary, front: { ...front, ...{ points } } };
}

function specOf<Given extends Variables>({
  bits: n,
  variables,
  encoding,
  constraints,
  direction,
  objectives,
  reference,
  set = {},
  ...settings
}: SearchOptions<Given, Encoding, Objectives | undefined>): Spec {
  if ((n === undefined) === (variables === undefined))
    throw new InputError('Say what a genome is, with either bits or variables.');
  return assign(
    optimizingSpec(
      {
        kind: 'function',
        name: 'fitness',
        n,
        variables,
        encoding,
        constraints,
        direction,
        objectives,
        reference,
      },
      settings,
    ),
    set,
  ) as Spec;
}

function amendmentsIn<Given extends Variables>({
  evaluations,
  target,
  seconds,
  algorithm,
  batch,
  async,
  noisy,
  onFailure,
  timeout,
  set,
}: SearchOptions<Given, Encoding, Objectives | undefined> & { timeout?: number }): Assignments {
  const given = {
    'stop.evaluations': evaluations,
    'stop.target': target,
    'stop.seconds': seconds,
    // What auto chose is stored, and stays.
    algorithm: algorithm === 'auto' ? undefined : algorithm,
    batch,
    noisy,
    'evaluation.async': async,
    'evaluation.onFailure': onFailure,
    'evaluation.timeout': timeout,
  };
  return {
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    ...set,
  };
}

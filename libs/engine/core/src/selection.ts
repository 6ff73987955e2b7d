import type * as z from 'zod/mini';
import type { SearchSpace } from './encoding';
import type { Members } from './members';
import type { Random } from './random';
import type { Conflict } from './schema';

export const SAMPLERS = ['roulette', 'sus', 'tournament'] as const;
export type SamplerName = (typeof SAMPLERS)[number];

/** The share of the best fitness that makes a member eligible. */
export type Threshold = number | 'none';

/** A strategy's own settings, as JSON can hold them. */
export type StrategyParams = Readonly<Record<string, unknown>>;

/** All that decides a population's weights. */
export interface StrategyChoice {
  readonly strategy: string;
  /** Those of a built-in strategy have every default filled in. */
  readonly params?: StrategyParams;
}

export interface AwaitedStrategy extends StrategyChoice {
  /** The island that it is to weigh. Otherwise it weighs the whole population. */
  readonly members?: Members;
}

export interface SelectionSettings extends StrategyChoice {
  readonly threshold: Threshold;
  readonly sampler: SamplerName;
  readonly tournamentSize: number;
}

/** What only the problem can tell a strategy. */
export interface ProblemView {
  /** On a native space: the variables that a genome's text stands for. */
  readonly pointOf?: (genome: string) => Readonly<Record<string, unknown>>;
  /** Where fitness is made of parts: member after member, the score on each, larger being better. */
  readonly casesOf?: (members: Members) => Float64Array;
}

/** A pure function from a population to weights. The threshold and the sampler belong to the engine. */
export interface Strategy<Params = StrategyParams> {
  readonly name: string;
  readonly defaults: { readonly threshold: Threshold; readonly sampler: SamplerName };
  /** Otherwise it reads only the merits, and a service is sent no genomes. */
  readonly needsGenomes?: boolean;
  /** Whether it reads `bornAt`. */
  readonly needsAges?: boolean;
  /** Whether it reads the problem's cases, where there is one objective. */
  readonly needsCases?: boolean;
  /** Of `selection.params`, with their defaults. */
  readonly schema?: z.ZodMiniType<Params> & { readonly shape: object };
  /** Why it cannot weigh so many members of this space. */
  validate?(space: SearchSpace, size: number, params: Params): Iterable<Conflict>;
  /** A finite number for each member. The engine only reads it, and only until the next birth. */
  weigh(members: Members, params: Params, problem: ProblemView): Float64Array;
}

export const NO_PARAMS: StrategyParams = Object.freeze({});

/** Draws members by their eligibility and weight. */
export interface Sampler {
  /** Called once for each new set of weights, before any draw. */
  prepare(): void;
  draw(random: Random, drawn: Int32Array, count: number): void;
}

import {
  type Members,
  messageOf,
  type ProblemView,
  RunFailure,
  type StrategyParams,
} from '@isoline/core';

/**
 * A population as a user's strategy sees it. Each array has an entry for each member, and is the caller's to change.
 * @public
 */
export interface StrategyInput {
  readonly size: number;
  /** The fitness, negated if the problem is minimised: larger is always better. */
  readonly merits: Float64Array;
  /** As text: for bit strings, 0s and 1s. */
  readonly genomes: readonly string[];
  readonly squaredDistancesToCentroid: Float64Array;
  /** From 1 for the worst. Equals share the mean of their ranks. */
  readonly ranks: Float64Array;
  /** How many the run had made when this step began. */
  readonly evaluations: number;
  /** The evaluations since each member's birth: 0 for the latest child. */
  readonly ages: Float64Array;
  /** On a native space: each member's variables, as an evaluator gets them. */
  readonly points: readonly Readonly<Record<string, unknown>>[] | undefined;
}

/**
 * A strategy: a finite weight for each member. The same population and params must always get the same weights.
 * `params` is the spec's `selection.params`.
 */
export type WeightFunction = (members: StrategyInput, params: StrategyParams) => ArrayLike<number>;

function strategyInputOf(population: Members, { pointOf }: ProblemView): StrategyInput {
  const texts = (): string[] =>
    Array.from(population.rows, (row) => population.genomes.toText(row));
  return lazily<StrategyInput>({
    size: () => population.size,
    merits: () => population.merit.slice(),
    genomes: texts,
    squaredDistancesToCentroid: () => population.squaredDistancesToCentroid().slice(),
    ranks: () => population.ranks().slice(),
    evaluations: () => population.stepStart,
    ages: () => population.bornAt.map((bornAt) => population.stepStart - bornAt),
    points: () => pointOf && texts().map(pointOf),
  });
}

export function weighWith(
  weigh: WeightFunction,
  population: Members,
  params: StrategyParams,
  problem: ProblemView,
): Float64Array {
  let weights: ArrayLike<unknown> | undefined;
  try {
    // A copy, since the run's stored settings must not change.
    weights = weigh(
      strategyInputOf(population, problem),
      JSON.parse(JSON.stringify(params)) as StrategyParams,
    );
  } catch (error) {
    throw new RunFailure(`It threw: ${messageOf(error)}`);
  }
  if (typeof weights?.length !== 'number')
    throw new RunFailure('It must return a list of weights, and not a promise or anything else.');
  return weights instanceof Float64Array
    ? weights
    : Float64Array.from(weights, (weight) => (typeof weight === 'number' ? weight : NaN));
}

/** Each property is worked out when it is first read. */
function lazily<Made extends object>(makers: { [Key in keyof Made]: () => Made[Key] }): Made {
  return new Proxy({} as Made, {
    get: (made, key) => (made[key as keyof Made] ??= makers[key as keyof Made]?.()),
  });
}

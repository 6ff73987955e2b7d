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
  /** With several: each member's objectives, negated where they are minimised. The merits are then by front and crowding. */
  readonly objectives: readonly (readonly number[])[] | undefined;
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

const FIELDS: {
  [Key in keyof StrategyInput]: (members: Members, problem: ProblemView) => StrategyInput[Key];
} = {
  size: ({ size }) => size,
  merits: ({ merit }) => merit.slice(),
  genomes: ({ rows, genomes }) => Array.from(rows, (row) => genomes.toText(row)),
  squaredDistancesToCentroid: (members) => members.squaredDistancesToCentroid().slice(),
  ranks: (members) => members.ranks().slice(),
  objectives({ size, objectives }) {
    const count = objectives.length / size;
    const of = (member: number): number[] => [
      ...objectives.subarray(member * count, (member + 1) * count),
    ];
    return count > 0 ? Array.from({ length: size }, (_, member) => of(member)) : undefined;
  },
  evaluations: ({ stepStart }) => stepStart,
  ages: ({ bornAt, stepStart }) => bornAt.map((at) => stepStart - at),
  points: (members, { pointOf }) => pointOf && FIELDS.genomes(members, {}).map(pointOf),
};

export const INPUT_FIELDS = Object.keys(FIELDS);

/** Each field is worked out when it is first read. */
export const strategyInputOf = (members: Members, problem: ProblemView): StrategyInput =>
  new Proxy<Record<string, unknown>>(
    {},
    {
      get: (read, key: keyof StrategyInput) => (read[key] ??= FIELDS[key]?.(members, problem)),
    },
  ) as unknown as StrategyInput;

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

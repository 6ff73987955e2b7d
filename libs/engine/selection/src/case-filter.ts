import {
  type Conflict,
  FAILED,
  type Members,
  type ProblemView,
  Random,
  RandomStream,
  RunFailure,
  type SearchSpace,
  whole,
} from '@isoline/core';
import * as z from 'zod/mini';

// What the lexicase strategies share. To find a member's exact chance is NP-hard, so its weight is its share
// of the wins under a sample of the cases' orders. Where the sample has room for every order, the share is exact.

/** Of members × cases, and of members × samples. */
const MAX_PRODUCT = 4_000_000;

export const samplesKey = { samples: z.optional(whole(1)) };

export function* limitsOfCases(
  name: string,
  space: SearchSpace,
  size: number,
  samples = size,
): Generator<Conflict, void, void> {
  const path = ['selection', 'strategy'];
  const cases = space.objectives?.length || space.cases;
  if (!cases)
    return yield {
      path,
      complaint: `is ${name}, which needs several objectives or a problem with cases, and this problem has neither. Declare problem.objectives, or choose another strategy.`,
    };
  for (const [count, what] of [
    [cases, 'cases'],
    [samples, 'selection.params.samples'],
  ] as const)
    if (size * count > MAX_PRODUCT)
      yield {
        path,
        complaint: `is ${name}, and population × ${what} is ${size * count}. Its limit is ${MAX_PRODUCT}.`,
      };
}

/** @param toleranceOf How far below the best a score may be, given all the members' scores on a case. */
export function lexicaseWeights(
  members: Members,
  { casesOf }: ProblemView,
  toleranceOf: (scores: Float64Array) => number,
  samples = members.size,
): Float64Array {
  const { size, merit, objectives, violations, stepStart, bornAt } = members;
  const table = objectives.length > 0 ? objectives : casesOf?.(members);
  if (!table) throw new RunFailure('It was given neither objectives nor cases.');
  // Feasibility comes before any case.
  const least = violations.reduce((min, own) => Math.min(min, own), Infinity);
  const entrants = [...merit.keys()].filter(
    (member) => merit[member] !== FAILED && !(violations[member] > least),
  );
  const cases = decisiveCases(table, size, entrants, toleranceOf);
  const groups = groupsOf(entrants, cases);

  const orders = factorialOf(cases.length);
  const isExact = orders <= samples;
  const count = isExact ? orders : samples;
  // The members' births tell apart the runs of a sweep, and keep the weights a function of the population.
  const random = new Random(stepStart, RandomStream.Sampling).seek(
    bornAt.reduce((sum, at) => sum + at, 0),
  );
  /** Until the end, only those of each group's first member. */
  const weights = new Float64Array(size);
  const groupSizes = new Int32Array(size);
  for (const group of groups) groupSizes[group[0]] = group.length;
  const everyone = Int32Array.from(groups, ([first]) => first);
  const pool = new Int32Array(everyone.length);
  for (let sample = 0; sample < count; sample++) {
    const order = isExact ? [...cases] : cases;
    pool.set(everyone);
    let left = pool.length;
    // A shuffle that goes no further than it must. An exact order's draws are the digits of its number.
    for (let next = 0, digits = sample; next < order.length && left > 1; next++) {
      const choices = order.length - next;
      const drawn = next + (isExact ? digits % choices : random.below(choices));
      digits = (digits / choices) | 0;
      const own = order[drawn];
      order[drawn] = order[next];
      left = keepBest((order[next] = own), pool, left);
    }
    let winners = 0;
    for (let at = 0; at < left; at++) winners += groupSizes[pool[at]];
    for (let at = 0; at < left; at++) weights[pool[at]] += 1 / count / winners;
  }
  for (const group of groups) for (const member of group) weights[member] = weights[group[0]];
  return weights;
}

interface Case {
  /** By member. */
  readonly scores: Float64Array;
  readonly tolerance: number;
}

/** Leaves out the cases that can turn nobody away. */
function decisiveCases(
  table: Float64Array,
  size: number,
  entrants: readonly number[],
  toleranceOf: (scores: Float64Array) => number,
): Case[] {
  const count = table.length / size;
  const columns = new Float64Array(table.length);
  const entered = new Float64Array(entrants.length);
  const cases: Case[] = [];
  for (let index = 0; index < count; index++) {
    let [min, max] = [Infinity, -Infinity];
    for (let at = 0; at < entrants.length; at++) {
      const score = table[entrants[at] * count + index];
      entered[at] = columns[index * size + entrants[at]] = score;
      if (score < min) min = score;
      if (score > max) max = score;
    }
    if (min >= max) continue;
    const tolerance = toleranceOf(entered);
    if (min < max - tolerance)
      cases.push({ scores: columns.subarray(index * size, (index + 1) * size), tolerance });
  }
  return cases;
}

/** Members with the same scores pass or fail together, so one stands for them all. */
function groupsOf(entrants: readonly number[], cases: readonly Case[]): number[][] {
  const compare = (one: number, other: number): number => {
    for (const { scores } of cases)
      if (scores[one] !== scores[other]) return scores[one] < scores[other] ? -1 : 1;
    return 0;
  };
  const groups: number[][] = [];
  for (const member of entrants.toSorted(compare)) {
    const last = groups.at(-1);
    if (last && compare(last[0], member) === 0) last.push(member);
    else groups.push([member]);
  }
  return groups;
}

/** Returns how many of the first `left` in the pool stay. */
function keepBest({ scores, tolerance }: Case, pool: Int32Array, left: number): number {
  let best = -Infinity;
  for (let at = 0; at < left; at++) if (scores[pool[at]] > best) best = scores[pool[at]];
  const bar = best - tolerance;
  let kept = 0;
  for (let at = 0; at < left; at++) {
    const member = (pool[kept] = pool[at]);
    kept += +(scores[member] >= bar);
  }
  return kept;
}

function factorialOf(count: number): number {
  let product = 1;
  for (let factor = 2; factor <= count && product < Infinity; factor++) product *= factor;
  return product;
}

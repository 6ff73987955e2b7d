import { log, type Point, type Random, type Score } from '@isoline/core';

/** An evaluated point. */
export interface Solution {
  readonly point: Point;
  /** Its objectives, or its lone fitness, turned so that smaller is better. They are halved, so that no difference overflows. */
  readonly costs: readonly number[];
  readonly violation: number;
}

/** What makes objectives comparable: the least cost in each, and how far the front usually is from it. */
export interface Scale {
  readonly ideal: readonly number[];
  readonly spans: readonly number[];
}

/** The spans are those of so many solutions, drawn anew each time, so that no outlier decides them for long. */
const SPAN_SAMPLE = 30;
/** Directions start so many spans beyond the ideal point, which gives the ends of a front more of them. */
const UTOPIA = 0.15;
/** A front with fewer solutions than this for each objective is pushed most in its middle, where it covers the most. */
const SMALL_FRONT = 16;
/** This share of the directions are those of one objective, since the ends of a front decide how far it reaches. */
const END_SHARE = 0.3;
/** The weight of the sum of the distances beside the largest, so that a tiny gain cannot excuse a large loss. */
const AUGMENTATION = 0.01;

export const solutionOf = (point: Point, { merit, objectives, violation }: Score): Solution => ({
  point,
  costs: Array.from(objectives.length > 0 ? objectives : [merit], (value) => -value / 2),
  violation,
});

export const anyOf = <Item>(items: readonly Item[], random: Random): Item =>
  items[random.below(items.length)];

/** Whether one is no worse than the other in any objective. */
export function covers({ costs }: Solution, { costs: others }: Solution): boolean {
  for (let at = 0; at < costs.length; at++) if (costs[at] > others[at]) return false;
  return true;
}

/** @param others They give the span of an objective in which the front is flat. */
export function scaleOf(
  front: readonly Solution[],
  others: readonly Solution[],
  random: Random,
): Scale {
  const ideal = [...front[0].costs];
  for (const { costs } of front)
    for (let at = 0; at < ideal.length; at++) if (costs[at] < ideal[at]) ideal[at] = costs[at];
  const sample = Array.from({ length: SPAN_SAMPLE }, () => anyOf(front, random));
  const spanOf = (solutions: readonly Solution[], at: number): number =>
    solutions.reduce((span, { costs }) => Math.max(span, Math.abs(costs[at] - ideal[at])), 0);
  return { ideal, spans: ideal.map((_, at) => spanOf(sample, at) || spanOf(others, at) || 1) };
}

function drawWeights(objectives: number, frontSize: number, random: Random): number[] {
  const end = random.fraction() < END_SHARE ? random.below(objectives) : undefined;
  const isSmall = frontSize < SMALL_FRONT * objectives;
  return Array.from({ length: objectives }, (_, at) => {
    if (end !== undefined) return at === end ? 1 : AUGMENTATION;
    // Exponential draws spread evenly over the simplex, and sums of two gather in its middle.
    return -1 / log(random.fraction() * (isSmall ? random.fraction() : 1));
  });
}

/** Draws a direction, and gives the solution with the least augmented Chebyshev distance along it (Steuer and Choo 1983). */
export function bestInAnyDirection(
  front: readonly Solution[],
  { ideal, spans }: Scale,
  random: Random,
): Solution {
  const weights = drawWeights(spans.length, front.length, random);
  let best = front[0];
  let least = Infinity;
  for (const solution of front) {
    let largest = 0;
    let sum = 0;
    for (let at = 0; at < weights.length; at++) {
      const distance = weights[at] * ((solution.costs[at] - ideal[at]) / spans[at] + UTOPIA);
      sum += distance;
      if (distance > largest) largest = distance;
    }
    if (largest + AUGMENTATION * sum >= least) continue;
    least = largest + AUGMENTATION * sum;
    best = solution;
  }
  return best;
}

/** By how many spans a solution could worsen in every objective before one of the front covered it. */
export function marginOver(
  front: readonly Solution[],
  { costs }: Solution,
  { spans }: Scale,
): number {
  let margin = Infinity;
  for (const other of front) {
    let lead = 0;
    for (let at = 0; at < costs.length; at++)
      lead = Math.max(lead, (other.costs[at] - costs[at]) / spans[at]);
    if (lead < margin) margin = lead;
  }
  return margin;
}

import betainc from '@stdlib/math-base-special-betainc';
import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, quantileSorted, sampleStandardDeviation, sum } from 'simple-statistics';

/** A value with its 95% confidence interval. What the data cannot bound is infinite or NaN, and so null in JSON. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** The chance that is left on each side of an interval. */
const TAIL = 0.025;
const UNKNOWN: Estimate = { value: NaN, low: NaN, high: NaN };

/** Half the width of Student's interval for a mean. */
const marginOf = (values: number[]): number =>
  values.length < 2
    ? NaN
    : (tQuantile(1 - TAIL, values.length - 1) * sampleStandardDeviation(values)) /
      Math.sqrt(values.length);

export function meanOf(values: number[]): Estimate {
  if (values.length === 0) return UNKNOWN;
  const [value, margin] = [mean(values), marginOf(values)];
  return { value, low: value - margin, high: value + margin };
}

/** Clopper and Pearson's exact interval. */
export function rateOf(successes: number, trials: number): Estimate {
  const failures = trials - successes;
  return {
    value: successes / trials,
    low: successes === 0 ? 0 : betaQuantile(TAIL, successes, failures + 1),
    high: failures === 0 ? 1 : betaQuantile(1 - TAIL, successes + 1, failures),
  };
}

/** The interval lies between two of the values, so it assumes no distribution, and they may be infinite. It needs six. */
export function medianOf(values: readonly number[]): Estimate {
  const sorted = Float64Array.from(values).sort();
  const { length } = sorted;
  const chanceOfAtMost = (below: number): number => betainc(0.5, length - below, below + 1);
  let outside = length >> 1;
  while (outside >= 0 && chanceOfAtMost(outside) > TAIL) outside--;
  return {
    value: (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2,
    low: sorted[outside] ?? NaN,
    high: sorted[length - 1 - outside] ?? NaN,
  };
}

/** The evaluations of all runs for each success. The interval is the delta method's, on a log scale. */
export function expectedRunningTime(runs: readonly { cost: number; isHit: boolean }[]): Estimate {
  const costs = runs.map(({ cost }) => cost);
  const value = sum(costs) / runs.filter(({ isHit }) => isHit).length;
  if (!Number.isFinite(value)) return { ...UNKNOWN, value };
  const residuals = runs.map(({ cost, isHit }) => (isHit ? cost - value : cost));
  const factor = Math.exp(marginOf(residuals) / mean(costs));
  return { value, low: value / factor, high: value * factor };
}

export function quartilesOf(values: readonly number[]): [number, number, number] {
  const sorted = values.toSorted((one, other) => one - other);
  return [quantileSorted(sorted, 0.25), quantileSorted(sorted, 0.5), quantileSorted(sorted, 0.75)];
}

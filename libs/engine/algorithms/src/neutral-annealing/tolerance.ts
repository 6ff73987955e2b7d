import type { Random } from '@isoline/core';

/** How large a loss the walk will take. It is measured in the walk's own recent gains, so the scale of the fitness does not matter. */
export interface Tolerance {
  readonly gains: number[];
  /** The second largest of them. A loss that no two gains would have made good is not worth a try. */
  ceiling: number;
  heat: number;
}

const GAINS = 48;
/** Shares of a gain: when cold, added by each lap that changes nothing, and added in all. */
const SHARE = { cold: 0.42, lap: 0.55, hot: 1.9 };
const COOLING = 0.3;
/** Sums of the same terms in another order differ by less than this share. */
const ROUNDING = 1e-9;

export const startTolerance = (): Tolerance => ({ gains: [], ceiling: 0, heat: 0 });

export function noteGain(tolerance: Tolerance, gain: number): void {
  const { gains } = tolerance;
  if (gains.push(gain) > GAINS) gains.shift();
  tolerance.ceiling = (1 - ROUNDING) * (gains.toSorted((one, other) => other - one)[1] ?? 0);
}

/** A random part of a random gain, more often a small part than a large one. */
export function drawLoss({ gains, heat }: Tolerance, random: Random): number {
  if (gains.length === 0) return 0;
  const part = random.fraction();
  return (SHARE.cold + heat) * gains[random.below(gains.length)] * part * Math.sqrt(part);
}

export function cool(tolerance: Tolerance): void {
  tolerance.heat *= COOLING;
}

/** @param idleLaps So many laps in a row have found nothing new to evaluate. */
export function warm(tolerance: Tolerance, idleLaps: number): void {
  tolerance.heat = Math.min(SHARE.hot + idleLaps * SHARE.lap, tolerance.heat + SHARE.lap);
}

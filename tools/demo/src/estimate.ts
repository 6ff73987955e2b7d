/** A mean, and the half-width of its 95% interval by the normal approximation. */
export interface Estimate {
  readonly mean: number;
  readonly margin: number;
}

export function estimate(values: readonly number[]): Estimate {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (count - 1);
  return { mean, margin: 1.96 * Math.sqrt(variance / count) };
}

import { cosTurns, exp } from '@isoline/core';

/** A test function on a cube, whose least value is 0. */
export interface RealFunction {
  readonly description: string;
  readonly min: number;
  readonly max: number;
  /** Each coordinate of the textbook's optimum. Default: 0. */
  readonly optimumAt?: number;
  readonly minSize?: number;
  /** No rotation would change it. */
  readonly isIsotropic?: boolean;
  /** The function in n variables, of a point's offset from the optimum. */
  create(n: number): (offset: Float64Array) => number;
}

function sumOfSquares(z: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < z.length; i++) sum += z[i] * z[i];
  return sum;
}

function sumOfCosines(z: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < z.length; i++) sum += cosTurns(z[i]);
  return sum;
}

export const sphere: RealFunction = {
  description: 'The sum of squares.',
  min: -5.12,
  max: 5.12,
  isIsotropic: true,
  create: () => sumOfSquares,
};

export const ellipsoid: RealFunction = {
  description: 'A sum of squares whose weights rise from 1 to a million.',
  min: -5,
  max: 5,
  create(n) {
    const weights = new Float64Array(n).map((_, i) =>
      exp((6 * Math.LN10 * i) / Math.max(1, n - 1)),
    );
    return (z) => {
      let sum = 0;
      for (let i = 0; i < z.length; i++) sum += weights[i] * z[i] * z[i];
      return sum;
    };
  },
};

export const rosenbrock: RealFunction = {
  description: "Rosenbrock's curved valley.",
  min: -5,
  max: 10,
  optimumAt: 1,
  minSize: 2,
  create: () => (z) => {
    let sum = 0;
    for (let i = 0; i + 1 < z.length; i++) {
      // xᵢ² − xᵢ₊₁ with x = z + 1, which keeps its precision near the optimum.
      const wall = z[i] * (z[i] + 2) - z[i + 1];
      sum += 100 * wall * wall + z[i] * z[i];
    }
    return sum;
  },
};

export const rastrigin: RealFunction = {
  description: "Rastrigin's bowl, with a local optimum near each whole point.",
  min: -5.12,
  max: 5.12,
  create: (n) => (z) => 10 * (n - sumOfCosines(z)) + sumOfSquares(z),
};

export const step: RealFunction = {
  description: 'The sum of squares of the nearest whole numbers: a bowl of flat terraces.',
  min: -5.12,
  max: 5.12,
  create: () => (z) => {
    let sum = 0;
    for (let i = 0; i < z.length; i++) sum += Math.round(z[i]) * Math.round(z[i]);
    return sum;
  },
};

export const ackley: RealFunction = {
  description: "Ackley's funnel in a rippled plain.",
  min: -32.768,
  max: 32.768,
  create: (n) => (z) =>
    20 * (1 - exp(-0.2 * Math.sqrt(sumOfSquares(z) / n))) + (Math.E - exp(sumOfCosines(z) / n)),
};

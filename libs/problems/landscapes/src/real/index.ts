import { about, type Landscape, optional, Random, RandomStream, whole } from '@isoline/core';
import type { VectorGenomes } from '@isoline/encodings';
import * as z from 'zod/mini';
import { defineFamily } from '../family';
import { seedKey } from '../keys';
import { nativeSpace } from '../variables/native';
import { MAX_VARIABLES } from '../variables/schema';
import {
  ackley,
  ellipsoid,
  rastrigin,
  type RealFunction,
  rosenbrock,
  sphere,
  step,
} from './functions';
import { Rotation } from './rotation';

/** The share of the range, at each end, in which no shifted optimum lies. */
const MARGIN = 0.1;

/** f(R·(x − optimum)). */
class RealLandscape implements Landscape<VectorGenomes> {
  private readonly offset: Float64Array;

  constructor(
    private readonly valueAt: (offset: Float64Array) => number,
    private readonly optimum: Float64Array,
    private readonly rotation: Rotation | undefined,
  ) {
    this.offset = new Float64Array(optimum.length);
  }

  evaluate({ values }: VectorGenomes, row: number): number {
    const { offset, optimum } = this;
    const start = row * offset.length;
    for (let i = 0; i < offset.length; i++) offset[i] = values[start + i] - optimum[i];
    this.rotation?.apply(offset);
    return this.valueAt(offset);
  }
}

export function shiftedOptimum({ min, max }: RealFunction, n: number, seed: number): Float64Array {
  const random = new Random(seed, RandomStream.Contributions);
  return new Float64Array(n).map(
    () => min + (max - min) * (MARGIN + (1 - 2 * MARGIN) * random.fraction()),
  );
}

export const rotationOf = (n: number, seed: number): Rotation =>
  new Rotation(n, new Random(seed, RandomStream.Links));

const realFamily = <Kind extends string>(kind: Kind, own: RealFunction) =>
  defineFamily({
    schema: about(
      `${own.description} Minimised, for a list x of reals from ${own.min} to ${own.max}.`,
      z.strictObject({
        kind: z.literal(kind),
        n: about('The number of variables.', whole(own.minSize ?? 1, MAX_VARIABLES)),
        rotate: optional(
          "Whether the problem's seed rotates it about its optimum. Default: true.",
          z.boolean(),
        ),
        shift: optional(
          "Whether the problem's seed moves its optimum. Default: as rotate.",
          z.boolean(),
        ),
        ...seedKey,
      }),
    ),
    space: ({ n }) => ({
      ...nativeSpace({ x: { type: 'real', min: own.min, max: own.max, size: n } }),
      direction: 'minimize',
      optimum: 0,
    }),
    create: ({ n, rotate = true, shift = rotate }, seed) =>
      new RealLandscape(
        own.create(n),
        shift ? shiftedOptimum(own, n, seed) : new Float64Array(n).fill(own.optimumAt ?? 0),
        rotate && !own.isIsotropic ? rotationOf(n, seed) : undefined,
      ),
  });

export const realFamilies = [
  realFamily('sphere', sphere),
  realFamily('ellipsoid', ellipsoid),
  realFamily('rosenbrock', rosenbrock),
  realFamily('rastrigin', rastrigin),
  realFamily('ackley', ackley),
  realFamily('step', step),
] as const;

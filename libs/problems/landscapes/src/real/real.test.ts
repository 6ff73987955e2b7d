import fc from 'fast-check';
import { createLandscape, instanceOf, type Problem, spaceOf, textOf } from '../families';
import { rotationOf, shiftedOptimum } from '.';
import * as functions from './functions';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;
const cos = (x: number) => Math.cos(2 * Math.PI * x);

const PLAIN = {
  sphere: (x: number[]) => sum(x.map((own) => own ** 2)),
  ellipsoid: (x: number[]) => sum(x.map((own, i) => 1e6 ** (i / (x.length - 1)) * own ** 2)),
  rosenbrock: (x: number[]) =>
    sum(x.slice(1).map((next, i) => 100 * (next - x[i] ** 2) ** 2 + (1 - x[i]) ** 2)),
  rastrigin: (x: number[]) => 10 * x.length + sum(x.map((own) => own ** 2 - 10 * cos(own))),
  step: (x: number[]) => sum(x.map((own) => Math.floor(own + 0.5) ** 2)),
  ackley: (x: number[]) =>
    -20 * Math.exp(-0.2 * Math.sqrt(mean(x.map((own) => own ** 2)))) -
    Math.exp(mean(x.map(cos))) +
    20 +
    Math.E,
};
const KINDS = Object.keys(PLAIN) as (keyof typeof PLAIN)[];

function fitnessOf(problem: Problem, x: number[], seed = 1): number {
  const instance = instanceOf(problem, seed, new Uint8Array());
  const genomes = spaceOf(instance).encoding(2);
  genomes.fromText(1, textOf(instance, { x }));
  return createLandscape(instance, new Uint8Array()).evaluate(genomes, 1);
}

/** Row i is where the rotation takes the i-th unit vector. */
function matrixOf(n: number, seed: number): number[][] {
  const rotation = rotationOf(n, seed);
  return Array.from({ length: n }, (_, axis) => {
    const unit = new Float64Array(n).fill(1, axis, axis + 1);
    rotation.apply(unit);
    return [...unit];
  });
}

const expectNear = (found: number, due: number) =>
  expect(Math.abs(found - due)).toBeLessThan(1e-11 * (1 + due));

describe.each(KINDS)('%s', (kind) => {
  const { min, max, optimumAt = 0 } = functions[kind];
  const points = fc.array(
    fc.nat(1e6).map((place) => Math.min(max, min + ((max - min) * place) / 1e6)),
    { minLength: 2, maxLength: 12 },
  );

  test("without rotation it is the textbook's function", () => {
    fc.assert(
      fc.property(points, (x) =>
        expectNear(fitnessOf({ kind, n: x.length, rotate: false }, x), PLAIN[kind](x)),
      ),
      { seed: 1 },
    );
  });

  test('by default it is that function, shifted and rotated', () => {
    fc.assert(
      fc.property(points, fc.nat(), (x, seed) => {
        const n = x.length;
        const [optimum, matrix] = [shiftedOptimum(functions[kind], n, seed), matrixOf(n, seed)];
        const z = x.map((_, j) => sum(x.map((own, i) => matrix[i][j] * (own - optimum[i]))));
        expectNear(fitnessOf({ kind, n }, x, seed), PLAIN[kind](z.map((own) => own + optimumAt)));
      }),
      { seed: 1 },
    );
  });

  test.each([2, 7, 10_000])('in %i variables it is exactly 0 at a point within bounds', (n) => {
    const x = [...shiftedOptimum(functions[kind], n, 5)];
    expect(fitnessOf({ kind, n }, x, 5)).toBe(0);
    expect(fitnessOf({ kind, n, rotate: false, shift: true }, x, 5)).toBe(0);
    expect(fitnessOf({ kind, n }, x, 6)).toBeGreaterThan(0);
  });
});

test.each([1, 2, 3, 10, 33])('a rotation of %i coordinates is orthogonal', (n) => {
  const matrix = matrixOf(n, n);
  const errors = matrix.flatMap((one, i) =>
    matrix.map((other, j) => Math.abs(sum(one.map((own, k) => own * other[k])) - +(i === j))),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-14);
});

test('its entries are spread as those of a uniformly drawn rotation are', () => {
  const n = 201;
  const entries = matrixOf(n, 1).flat();
  expect(entries).not.toContain(0);
  // The fourth moment of a coordinate on the unit sphere is 3 / (n·(n + 2)).
  expect((mean(entries.map((own) => own ** 4)) * n * (n + 2)) / 3).toBeCloseTo(1, 1);
});

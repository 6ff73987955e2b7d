import { Domain, FAILED, hypervolumeOf, type Point, type Score, scoreOf } from '@isoline/core';
import { coordinates, Drive } from '../testing/drive';
import { sum } from '../testing/exercise';
import { chebyshevSearch } from './search';

const reals = (count: number) => new Domain(coordinates(count, 'real', 0, 1));

const minimizing = (costs: number[], ...constraints: number[]): Score =>
  scoreOf(
    0,
    Float64Array.from(constraints),
    Float64Array.from(costs, (cost) => -cost),
  );

const search = (domain: Domain, score: (point: Point) => Score, evaluations: number) =>
  new Drive(chebyshevSearch, domain, { batch: 1 }, score).until(evaluations);

/** Of the feasible points, up to a cost of 1 in each objective. */
function hypervolumeIn({ evaluated }: ReturnType<typeof search>): number {
  const feasible = evaluated.filter(({ score }) => score.violation === 0);
  const points = feasible.map(({ score }) => [...score.objectives]);
  return hypervolumeOf(
    points,
    points[0].map(() => -1),
  );
}

/** The front is a quarter of the unit circle. */
function arc([turn, ...others]: Point): number[] {
  const radius = 1 + sum(others.map((value) => (value - 0.3) ** 2));
  return [Math.cos, Math.sin].map((wave) => radius * wave((turn * Math.PI) / 2));
}

test('it covers a concave front, beside a region in which evaluations fail', () => {
  const score = (point: Point) => (point[1] > 0.4 ? scoreOf(FAILED) : minimizing(arc(point)));
  expect(hypervolumeIn(search(reals(5), score, 1000))).toBeGreaterThan(0.9 * (1 - Math.PI / 4));
});

test('it asks for the same points whatever the units of the objectives', () => {
  const pointsUnder = (units: number[]) =>
    search(reals(5), (point) => minimizing(arc(point).map((own, at) => own * units[at])), 300)
      .points;
  expect(pointsUnder([2 ** -40, 2 ** 70])).toEqual(pointsUnder([1, 1]));
});

test('it finds a front that lies on a constraint', () => {
  const drive = search(reals(2), ([x, y]) => minimizing([x, y], 1 - x - y), 1000);
  expect(hypervolumeIn(drive)).toBeGreaterThan(0.95 * 0.5);
});

test('it finds the whole front of leading ones against trailing zeros', () => {
  const score = (bits: Point) =>
    minimizing([-[...bits, 0].indexOf(0), -[1, ...bits].reverse().indexOf(1)]);
  const { front } = search(new Domain(coordinates(12, 'choice', 0, 1)), score, 3000).state.elite;
  const values = front.map(({ point }) => sum(point)).sort((one, other) => one - other);
  expect(values).toEqual([...Array(13).keys()]);
});

test('it samples at random for as long as every evaluation says the same', () => {
  const { points } = search(reals(4), (point) => minimizing([...point.slice(0, 2)], 1), 200);
  expect(new Set(points.flat()).size).toBe(4 * 200);
});

test('it keeps a bounded part of a front that never stops growing', () => {
  const { front } = search(reals(1), ([x]) => minimizing([x, 1 - x]), 1500).state.elite;
  expect(front.length).toBeLessThanOrEqual(400);
  expect(front.length).toBeGreaterThan(100);
});

import { Domain, FAILED, type Point } from '@isoline/core';
import { simulatedAnnealing } from './annealing/simulated-annealing';
import { chebyshevSearch } from './chebyshev/search';
import { bayesianOptimization } from './gp/bayesian-optimization';
import type { Optimizer } from './optimizer';
import { populationPyramid } from './p3/population-pyramid';
import { coordinate, exercise, type Exercise, type Measure, sum, times } from './testing/exercise';

const conditional = { when: [{ coordinate: 0, values: [1] }] };
const discrete = [
  ...times(8, () => coordinate('choice', 0, 3)),
  coordinate('integer', -3, 9, conditional),
  coordinate('integer', 2, 2),
];
const mixed = [...discrete.slice(5), coordinate('real', 1e-3, 10, { isLog: true })];
const orders = new Domain(
  [...mixed, ...times(6, () => coordinate('item', 0, 5)), coordinate('item', 0, 0)],
  [
    { start: mixed.length, size: 6, isTour: false },
    { start: mixed.length + 6, size: 1, isTour: false },
  ],
);

const slope = (point: Point) => sum(point.map((value, index) => value * Math.sin(1 + index)));
const MEASURES: Record<string, Measure> = {
  'a plateau': () => 7,
  'nothing but failures': () => FAILED,
  'some failures': (point) => (point[1] < 2 ? FAILED : slope(point)),
  'the largest doubles': (point) => Math.sin(slope(point)) * 0.999 * Number.MAX_VALUE,
  'the smallest doubles': (point) => Math.round(slope(point)) * Number.MIN_VALUE,
  'constraints that nothing meets': (point) => [slope(point), 1 + point[1], Number.MAX_VALUE],
  'a constraint that is 0 or 1': (point) => [slope(point), +(point[2] > 0)],
};

function isWithin({ coordinates, permutations }: Domain, point: Point): boolean {
  return (
    coordinates.every(
      ({ kind, min, max }, index) =>
        point[index] >= min && point[index] <= max && (kind === 'real' || point[index] % 1 === 0),
    ) &&
    permutations.every(({ start, size }) => new Set(point.slice(start, start + size)).size === size)
  );
}

describe.each([
  ['gp', bayesianOptimization, new Domain(mixed), 24],
  ['annealing', simulatedAnnealing, orders, 400],
  ['chebyshev', chebyshevSearch, orders, 400],
  ['p3', populationPyramid, new Domain(discrete), 400],
])('%s', (_, optimizer, domain, evaluations) => {
  const settings = { annealing: { evaluations: 100 } };
  const run = (given: Partial<Exercise<object>>) =>
    exercise(optimizer as Optimizer<unknown>, {
      ...{ domain, evaluations, measure: slope, ...given },
      settings: { ...settings, ...given.settings },
    });

  test.each(Object.entries(MEASURES))(
    'keeps asking for new points of the domain on %s',
    (_, measure) => {
      const points = run({ measure, settings: { batch: 3 } }).evaluated.map(({ point }) => point);
      expect(points.filter((point) => !isWithin(domain, point))).toEqual([]);
      expect(new Set(points.map((point) => domain.keyOf(point))).size).toBeGreaterThan(
        0.8 * evaluations,
      );
    },
  );

  test.each([false, true])('goes on alike from a copy of its state (noisy: %s)', (noisy) => {
    const given = {
      measure: MEASURES['some failures'],
      evaluations: evaluations / 2,
      settings: { batch: 2, noisy },
    };
    expect(run({ ...given, isCopied: true }).points).toEqual(run(given).points);
  });

  test('fills a large batch with points that differ', () => {
    const drive = run({ evaluations: 100, settings: { batch: 50 } }).until(101);
    const keys = drive.evaluated.slice(100).map(({ point }) => domain.keyOf(point));
    expect(new Set(keys).size).toBeGreaterThan(45);
  });

  test.each([0, 1, 2])('goes on once it has seen all of a choice from 0 to %i', (max) => {
    const tiny = new Domain([coordinate('choice', 0, max)]);
    const { points } = run({ domain: tiny, evaluations: 20, settings: { batch: 2 } });
    expect(new Set(points.map(([value]) => value))).toEqual(new Set(times(max + 1, Number)));
  });
});

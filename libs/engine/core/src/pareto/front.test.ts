import fc from 'fast-check';
import { Random, RandomStream } from '../random';
import { hypervolumeOf, ParetoFront } from './front';
import { lexicographic } from './objectives';

const covers = (one: readonly number[], other: readonly number[]): boolean =>
  one.every((value, at) => value >= other[at]);

function nondominated(points: number[][]): number[][] {
  const distinct = [...new Map(points.map((point) => [point.join(), point])).values()];
  return distinct
    .filter((point) => !distinct.some((other) => other !== point && covers(other, point)))
    .sort(lexicographic);
}

/** The unit cells above the origin that some point covers. */
function cellsUnder(points: number[][], count: number, corner: number[] = []): number {
  if (corner.length === count) return +points.some((point) => covers(point, corner));
  return [1, 2, 3, 4, 5].reduce((sum, at) => sum + cellsUnder(points, count, [...corner, at]), 0);
}

/** Near the unit sphere, and further out as they go, so that later points drop earlier ones. */
function advancing(length: number, count: number, growth: number): number[][] {
  const random = new Random(count, RandomStream.Variation);
  return Array.from({ length }, (_, index) => {
    const point = Array.from({ length: count }, () => random.fraction());
    const norm = Math.sqrt(point.reduce((sum, value) => sum + value * value, 0));
    const radius = 1 + (growth * index * random.fraction() ** 50) / length;
    return point.map((value) => (value * radius) / norm);
  });
}

test.each([2, 3, 4])(
  'in %i objectives, the hypervolume counts the cells under the front',
  (count) => {
    const point = fc.array(fc.integer({ min: -1, max: 5 }), { minLength: count, maxLength: count });
    fc.assert(
      fc.property(fc.array(point, { maxLength: 25, size: 'max' }), (points) => {
        const front = new ParetoFront(count, new Array<number>(count).fill(0));
        for (const own of points) {
          const before = front.hypervolume;
          const isProgress = front.add(own);
          if (front.hypervolume > 0) expect(isProgress).toBe(front.hypervolume > before);
        }
        expect(front.hypervolume).toBe(cellsUnder(points, count));
        expect(front.points()).toEqual(nondominated(points));
      }),
      { seed: 1, numRuns: 25 },
    );
  },
);

test.each([2, 3, 4, 6])(
  'a large front in %i objectives is right, and goes on from a saved state with the same bits',
  (count) => {
    const points = advancing(count === 2 ? 700 : count > 4 ? 60 : 200, count, 0.2);
    const [whole, resumed] = [0, 1].map(() => new ParetoFront(count));
    points.forEach((point, index) => {
      whole.add(point);
      if (index === points.length / 2) resumed.load(whole.save());
      if (index > points.length / 2) resumed.add(point);
    });
    const expected = nondominated(points);
    expect([whole.size, whole.points()]).toEqual([expected.length, expected]);
    expect(resumed.save()).toEqual(whole.save());
    expect(hypervolumeOf(expected, whole.reference!)).toBeCloseTo(whole.hypervolume, 12);
  },
);

test('a point can drop hundreds of others at once', () => {
  const line = Array.from({ length: 1000 }, (_, index) => [index + 1, 1000 - index]);
  const front = new ParetoFront(2, [0, 0]);
  for (const point of [...line, [900, 900]]) front.add(point);
  expect(front.points()).toEqual(nondominated([...line, [900, 900]]));
  // The square, and beside it two staircases of 100 steps.
  expect(front.hypervolume).toBe(900 * 900 + 100 * 101);
});

test('a reference that is not given lies half their range beyond the first 32 points, and then stays', () => {
  const front = new ParetoFront(2);
  for (let index = 0; index < 32; index++) front.add([index, -10 * index]);
  front.add([-100, 5]);
  expect(front.reference).toEqual([-15.5, -465]);
});

test('a penalty has no part in the reference', () => {
  const front = new ParetoFront(2);
  for (let index = 0; index <= 10; index++) front.add([index, -index]);
  front.add([-1e9, -1e308]);
  expect(front.reference).toEqual([-5, -15]);
});

test('beyond four objectives, the estimate is near the volume whatever the units', () => {
  const points = advancing(60, 4, 0);
  const exact = hypervolumeOf(points, [0, 0, 0, 0]);
  const lifted = points.map((point) => [...point, 3e6, 1e-6]);
  expect(hypervolumeOf(lifted, [0, 0, 0, 0, 0, 0]) / (3 * exact)).toBeCloseTo(1, 1);
});

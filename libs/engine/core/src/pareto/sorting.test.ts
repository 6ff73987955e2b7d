import fc from 'fast-check';
import { FAILED } from '../offspring';
import { compareScores, scoreOf } from '../score';
import { ParetoSorter } from './sorting';

/** Few values, so that ties and copies are common. */
const populations = fc.integer({ min: 2, max: 5 }).chain((count) =>
  fc.array(
    fc
      .tuple(
        fc.array(fc.constantFrom(-1.7e308, -2, 0, 1, 3, 1.7e308), {
          minLength: count,
          maxLength: count,
        }),
        fc.constantFrom(0, 0, 0, 0, 0, -1, 1, 2),
        fc.constantFrom(0, 0, 0, 0, 0, 0, 0, FAILED),
      )
      .map(([objectives, constraint, merit]) =>
        scoreOf(merit, Float64Array.of(constraint), Float64Array.from(objectives)),
      ),
    { minLength: 1, maxLength: 40, size: 'max' },
  ),
);

test('each front is what nothing dominates once the earlier fronts are gone, and the order follows the fronts', () => {
  fc.assert(
    fc.property(populations, (scores) => {
      const fronts: number[] = [];
      for (let left = [...scores.keys()], front = 0; left.length > 0; front++) {
        const dominated = left.filter((one) =>
          left.some((other) => compareScores(scores[other], scores[one]) < 0),
        );
        for (const point of left) fronts[point] = front;
        left = dominated;
      }
      const sorter = new ParetoSorter(scores.length + 3, scores[0].objectives.length);
      const merit = new Float64Array(scores.length);
      sorter.order(
        Float64Array.from(scores.flatMap(({ objectives }) => [...objectives])),
        Float64Array.from(scores, ({ violation }) => violation),
        merit,
      );
      expect([...sorter.fronts.subarray(0, scores.length)]).toEqual(fronts);
      expect(Array.from(merit, (own) => (own === FAILED ? own : Math.floor(own)))).toEqual(
        scores.map((own, at) => (own.merit === FAILED ? FAILED : sorter.frontCount - fronts[at])),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('crowding sums the gaps between neighbours, is infinite at the ends, and is 0 for a copy', () => {
  const sorter = new ParetoSorter(5, 2);
  sorter.sort(Float64Array.of(1, 6, 0, 10, 4, 0, 2, 5, 1, 6), new Float64Array(5));
  expect([...sorter.crowding]).toEqual([2 / 4 + 5 / 10, Infinity, Infinity, 3 / 4 + 6 / 10, 0]);
});

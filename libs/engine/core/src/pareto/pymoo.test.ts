import { readFileSync } from 'node:fs';
import { hypervolumeOf } from './front';
import { MAX_EXACT_OBJECTIVES } from './hypervolume';
import { ParetoSorter } from './sorting';

interface Cloud {
  /** Minimised. */
  points: number[][];
  fronts: number[];
  crowding: (number | null)[];
  hypervolume: number;
}

const { clouds } = JSON.parse(readFileSync('fixtures/pymoo.json', 'utf8')) as { clouds: Cloud[] };

test.each(clouds.map((cloud) => [cloud.points[0].length, cloud] as const))(
  "in %i objectives, fronts, crowding and the hypervolume are pymoo's",
  (count, { points, fronts, crowding, hypervolume }) => {
    const oriented = points.map((point) => point.map((value) => -value));
    const sorter = new ParetoSorter(points.length, count);
    sorter.sort(Float64Array.from(oriented.flat()), new Float64Array(points.length));
    expect([...sorter.fronts]).toEqual(fronts);
    expect([...sorter.crowding]).toEqual(
      crowding.map((own): unknown => (own === null ? Infinity : expect.closeTo(own, 12))),
    );
    const ratio = hypervolumeOf(oriented, new Array<number>(count).fill(-1.1)) / hypervolume;
    expect(Math.abs(ratio - 1)).toBeLessThan(count <= MAX_EXACT_OBJECTIVES ? 1e-12 : 0.05);
  },
);

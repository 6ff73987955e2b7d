import type { Encoding, Genomes } from './encoding';
import { Island, islandAt, islandRanges } from './islands';
import { Closes, NOBODY } from './offspring';
import { Population } from './population';
import { Random, RandomStream } from './random';

test('every place lies in the range of its island, and the sizes differ by 1 at most', () => {
  for (let size = 4; size < 60; size++)
    for (let islandCount = 2; 2 * islandCount <= size; islandCount++) {
      const ranges = islandRanges({ size, islandCount });
      const sizes = ranges.map(([first, end]) => end - first);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      expect(
        Array.from({ length: size }, (_, place) => islandAt({ size, islandCount }, place).island),
      ).toEqual(sizes.flatMap((own, island) => Array<number>(own).fill(island)));
    }
});

const noGenomes: Encoding = (rows) => ({ rows, copy() {} }) as unknown as Genomes;
const objectives = [
  { name: 'cost', direction: 'minimize' },
  { name: 'yield', direction: 'maximize' },
] as const;

test.each([{}, { constraints: 2 }, { constraints: 1, objectives }])(
  'with %j, an island has the order of a population of its members alone, and foresees it',
  (options) => {
    const random = new Random(1, RandomStream.Variation);
    const whole = new Population(noGenomes, 18, 'minimize', { ...options, islands: 3 });
    const island = new Island(whole, 6, 12);
    const { offspring } = whole;
    for (let step = 0; step < 20; step++) {
      const childAt = new Int32Array(18).fill(NOBODY);
      offspring.open(0);
      for (const place of childAt.keys()) {
        if (step > 0 && place > 0 && random.below(2) === 0) continue;
        const child = (childAt[place] = offspring.to);
        offspring.add(place, NOBODY);
        offspring.places[child] = place;
        offspring.closes[child] = Closes.Nothing;
      }
      offspring.closes[offspring.to - 1] = Closes.Generation;
      for (const column of [offspring.fitness, offspring.constraints, offspring.objectives])
        column.set(column.map(() => random.below(9) - 5));
      const foreseen = island.orderAfter(childAt);
      while (whole.admit(offspring.to) < offspring.to);

      const alone = new Population(noGenomes, 6, 'minimize', options);
      alone.loadScores(Array.from(island.rows, (_, member) => whole.memberScore(6 + member)));
      island.refresh();
      expect([[...island.merit], [...foreseen]]).toEqual([[...alone.merit], [...alone.merit]]);
      expect([...island.objectives]).toEqual([...alone.objectives]);
    }
  },
);

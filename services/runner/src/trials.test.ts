import fc from 'fast-check';
import { MAX_LAPSES, mayStart } from './trials';

test('of runs that are claimed in any order, only the one that kills is ever parked', () => {
  const orders = fc.infiniteStream(fc.shuffledSubarray([...Array(40).keys()], { minLength: 40 }));
  fc.assert(
    fc.property(orders, (order) => {
      const lapses = Array(40).fill(0);
      let held = [];
      while (lapses[0] < MAX_LAPSES) {
        for (const run of order.next().value) {
          const others = held.map((other) => lapses[other]);
          if (!held.includes(run) && mayStart(lapses[run], others)) held.push(run);
        }
        // Run 0 kills its runner before any run that started with it has proved itself.
        const dies = held.includes(0);
        for (const run of held) lapses[run] = dies ? lapses[run] + 1 : 0;
        if (dies) held = [];
        expect(Math.max(...lapses.slice(1))).toBeLessThan(MAX_LAPSES);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

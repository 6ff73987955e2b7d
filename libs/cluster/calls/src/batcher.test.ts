import { setImmediate } from 'node:timers/promises';
import { collect, seeded } from '@isoline/testing';
import fc from 'fast-check';
import { Batcher } from './batcher';
import { inParts } from './in-parts';

const range = (length) => Array.from({ length }, (_, index) => index);

/** Its calls end when the test says so. */
function manual(limits) {
  const calls = [];
  const call = (items) =>
    new Promise((resolve) => calls.push({ items, end: () => resolve(items) }));
  return { batcher: new Batcher(call, limits), calls, sent: () => calls.map(({ items }) => items) };
}

test('an item that becomes urgent while it waits is sent next, and the rest keep their order', async () => {
  const urgent = new Set();
  const { batcher, calls, sent } = manual({
    calls: 1,
    items: 2,
    isUrgent: (item) => urgent.has(item),
  });
  for (const item of range(6)) void batcher.ask(item);
  await setImmediate();
  urgent.add(5);
  calls[0].end();
  while (calls.length < 2) await setImmediate();
  expect(sent()).toEqual([
    [0, 1],
    [5, 2],
  ]);
});

test('each caller gets its own result, and no limit is passed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        calls: fc.integer({ min: 1, max: 4 }),
        items: fc.integer({ min: 1, max: 6 }),
        waitsUntilFull: fc.boolean(),
      }),
      fc.array(fc.boolean(), { maxLength: 40, size: 'max' }),
      async (limits, pauses) => {
        let underWay = 0;
        const batcher = new Batcher(async (items) => {
          expect(++underWay).toBeLessThanOrEqual(limits.calls);
          expect(items.length).toBeLessThanOrEqual(limits.items);
          await setImmediate().then(setImmediate);
          underWay--;
          return items.map(String);
        }, limits);
        const results = [];
        for (const [item, pause] of pauses.entries()) {
          results.push(batcher.ask(item));
          if (pause) await setImmediate();
        }
        expect(await Promise.all(results)).toEqual(range(pauses.length).map(String));
      },
    ),
    seeded(60),
  ));

test('while a call is under way, another waits until it is full or the first ends', async () => {
  const { batcher, calls, sent } = manual({ calls: 8, items: 2, waitsUntilFull: true });
  for (const item of range(4)) await (batcher.ask(item), setImmediate());
  expect(sent()).toEqual([[0], [1, 2]]);
  for (const { end } of calls) end();
  await setImmediate().then(setImmediate);
  expect(sent()).toEqual([[0], [1, 2], [3]]);
});

test('a call carries 2 MiB, or one item that is larger', async () => {
  const { batcher, sent } = manual({ calls: 8, items: 100, bytesOf: (mib) => mib << 20 });
  for (const mib of [1, 1, 1, 5, 1]) batcher.ask(mib);
  await setImmediate();
  expect(sent()).toEqual([[1, 1], [1], [5], [1]]);
});

test('a call that fails fails all its items, and a rejected result only its own', async () => {
  const batcher = new Batcher(
    async (items) => {
      if (items.includes('all')) throw new Error('all');
      return items.map((item) => (item === 'one' ? Promise.reject(new Error('one')) : item));
    },
    { calls: 1, items: 2 },
  );
  const results = ['all', 'a', 'one', 'b'].map((item) => batcher.ask(item).catch(String));
  expect(await Promise.all(results)).toEqual(['Error: all', 'Error: all', 'Error: one', 'b']);
});

test('parts keep the order, and end at 500 items or past a megabyte', async () => {
  const parts = await collect(inParts(range(1100), () => 0));
  expect([parts.flat(), parts.map(({ length }) => length)]).toEqual([range(1100), [500, 500, 100]]);
  expect(await collect(inParts(range(3), () => 600_000))).toEqual([[0, 1], [2]]);
});

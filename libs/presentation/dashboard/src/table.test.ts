import { Readable } from 'node:stream';
import fc from 'fast-check';
import { pageOf } from './table';
import type { TableQuery } from './table-views';

type Value = number | string | null;

/** Each row is its place and its value. The rows at even places are a group. */
const page = (values: readonly Value[], query: Partial<TableQuery>) =>
  pageOf<[number, Value]>(
    {
      items: Readable.from(values.entries()),
      columns: () => [
        { key: 'place', heading: 'Place', valueOf: ([place]) => place },
        { key: 'value', heading: 'Value', valueOf: ([, value]) => value },
      ],
      order: () => 0,
      groups: new Map([['even', 'Even']]),
      groupsOf: ([place]) => (place % 2 === 0 ? ['even'] : []),
    },
    { sort: '', group: '', page: 1, ...query },
  );

test('the pages of a group are its rows, sorted with ties in order and empty cells last', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.option(fc.integer({ min: -9, max: 9 })), { maxLength: 300, size: 'max' }),
      fc.constantFrom(1, -1),
      fc.constantFrom('', 'even'),
      async (values, sign, group) => {
        const rows = [...values.entries()].filter(([place]) => !group || place % 2 === 0);
        const rankOf = ([, value]: (typeof rows)[number]) => (value === null ? 99 : sign * value);
        const paged = [];
        for (let number = 1; number <= Math.ceil(rows.length / 20); number++) {
          const own = await page(values, {
            sort: sign > 0 ? 'value' : '-value',
            group,
            page: number,
          });
          expect(own).toMatchObject({
            all: values.length,
            matching: rows.length,
            from: paged.length,
          });
          paged.push(...own.rows);
        }
        expect(paged).toEqual(rows.toSorted((one, other) => rankOf(one) - rankOf(other)));
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test('numbers come before words, and words are in their natural order', async () => {
  const { rows } = await page(['run 10', null, 3, 'run 9'], { sort: 'value' });
  expect(rows.map(([, value]) => value)).toEqual([3, 'run 9', 'run 10', null]);
});

test('a page past the end is the last one', async () =>
  expect(await page(Array<Value>(41).fill(0), { page: 9 })).toMatchObject({
    pages: 3,
    rows: [[40, 0]],
  }));

test('a column that the table lacks is named', () =>
  expect(page([], { sort: '-colour' })).rejects.toThrow('no column "colour"'));

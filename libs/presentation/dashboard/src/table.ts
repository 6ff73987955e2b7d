import { InputError } from '@isoline/core';
import { shortened } from '@isoline/report';
import { quote } from '@isoline/spec';
import { labelOf } from '@isoline/statistics';
import type { TableCell, TablePage, TableQuery } from './table-views';

const PAGE_SIZE = 20;
/** All rows up to a page are held while the rest go by. The reverse order reaches the other end. */
const MAX_PAGES = 500;
const MAX_GROUPS = 500;
const MAX_CELL_LENGTH = 200;
const COLLATOR = new Intl.Collator('en', { numeric: true });

export interface Column<Item> {
  readonly key: string;
  readonly heading: string;
  readonly valueOf: (item: Item) => unknown;
}

/** A table that may be too long to hold. */
export interface TableSource<Item> {
  readonly items: AsyncIterable<Item>;
  /** Asked for before the items, to sort them, and again after them, since they may add some. */
  readonly columns: () => readonly Column<Item>[];
  /** Where the query names no column. */
  readonly order: (one: Item, other: Item) => number;
  /** The groups to which the table can be narrowed: their labels by their keys, and the keys of an item's. */
  readonly groups: ReadonlyMap<string, string>;
  readonly groupsOf: (item: Item) => readonly string[];
}

/** Sorts and pages a table in one pass. Rows that tie stay in the order in which they came. */
export async function pageOf<Item>(
  source: TableSource<Item>,
  query: TableQuery,
): Promise<TablePage> {
  const { sort, group, page } = query;
  const order = sort ? orderBy(source.columns(), sort) : source.order;
  const limit = PAGE_SIZE * Math.min(page, MAX_PAGES);
  const counts = new Map<string, number>();
  const kept: Item[] = [];
  let all = 0;
  for await (const item of source.items) {
    const own = source.groupsOf(item);
    all++;
    for (const key of own) counts.set(key, (counts.get(key) ?? 0) + 1);
    if (group && !own.includes(group)) continue;
    if (kept.push(item) === 2 * limit) kept.sort(order).length = limit;
  }

  const matching = group ? (counts.get(group) ?? 0) : all;
  const pages = Math.min(MAX_PAGES, Math.max(1, Math.ceil(matching / PAGE_SIZE)));
  const from = PAGE_SIZE * (Math.min(page, pages) - 1);
  const columns = source.columns();
  return {
    query,
    ...{ all, matching, from, pages },
    groups: [...source.groups]
      .filter(([key]) => counts.has(key) || key === group)
      .slice(0, MAX_GROUPS)
      .map(([key, label]) => ({ key, label, count: counts.get(key) ?? 0 })),
    columns: columns.map(({ key, heading }) => ({ key, heading })),
    rows: kept
      .sort(order)
      .slice(from, from + PAGE_SIZE)
      .map((item) => columns.map(({ valueOf }) => cellOf(valueOf(item)))),
  };
}

const isMissing = (value: unknown): value is null | undefined =>
  value === undefined || value === null || Number.isNaN(value);

function cellOf(value: unknown): TableCell {
  if (isMissing(value)) return null;
  return Number.isFinite(value) ? (value as number) : shortened(labelOf(value), MAX_CELL_LENGTH);
}

function orderBy<Item>(columns: readonly Column<Item>[], sort: string): TableSource<Item>['order'] {
  const [key, sign] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
  const column = columns.find((own) => own.key === key);
  if (!column) throw new InputError(`The table has no column ${quote(key)}.`);
  return (one, other) => compareValues(column.valueOf(one), column.valueOf(other), sign);
}

/** Numbers come before words. An empty cell comes last, whichever the sign. */
export function compareValues(one: unknown, other: unknown, sign = 1): number {
  if (isMissing(one) || isMissing(other)) return +isMissing(one) - +isMissing(other);
  if (typeof one === 'number' && typeof other === 'number') return sign * (one - other || 0);
  const byKind = +(typeof other === 'number') - +(typeof one === 'number');
  return sign * (byKind || COLLATOR.compare(labelOf(one), labelOf(other)));
}

import { InputError } from '@isoline/core';
import { quote } from '@isoline/spec';
import type { Row } from '../views';

const KEYS = {
  name: ({ name }) => name,
  status: ({ status }) => status,
  problem: ({ kind, problem }) => `${kind} ${problem}`,
  strategy: ({ strategy }) => strategy || null,
  seed: ({ seed }) => seed,
  evaluations: ({ evaluations }) => evaluations,
  best: ({ best, isInfeasible }) => (isInfeasible ? null : best),
  started: ({ createdAt }) => Date.parse(createdAt),
} satisfies Record<string, (row: Row) => string | number | null>;

export type SortKey = keyof typeof KEYS;

/** So run-2 comes before run-10. */
const { compare } = new Intl.Collator('en', { numeric: true });

/** @param order A key, after a minus for the greatest first. A row without a value is last either way. */
export function sorted<Own extends Row>(rows: readonly Own[], order: string): Own[] {
  const [name, sign] = order.startsWith('-') ? [order.slice(1), -1] : [order, 1];
  if (!Object.hasOwn(KEYS, name))
    throw new InputError(
      `sort must be one of ${Object.keys(KEYS).join(', ')}, and is ${quote(name)}.`,
    );
  return rows
    .map((row) => ({ row, key: KEYS[name as SortKey](row) }))
    .sort(({ key: one }, { key: other }) => {
      if (one === other) return 0;
      if (one === null || other === null) return one === null ? 1 : -1;
      return sign * (typeof one === 'number' ? one - Number(other) : compare(one, String(other)));
    })
    .map(({ row }) => row);
}

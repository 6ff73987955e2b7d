import type { Row } from '../views';

/**
 * A run's kin by forking, each followed by its forks, with how many forks lie between it and the first.
 * @param rows Newest first.
 */
export function familyIn(
  rows: readonly Row[],
  run: Row,
): { origin: string | null; depths: Map<Row, number> } {
  const byId = new Map(rows.map((row) => [row.id, row])).set(run.id, run);
  const forks = new Map<string | null, Row[]>();
  for (const row of byId.values()) {
    if (!forks.has(row.parent)) forks.set(row.parent, []);
    forks.get(row.parent)!.push(row);
  }
  // A set takes each once, so this ends even if imported runs name each other as parents.
  const ancestors = new Set([run]);
  for (const { parent } of ancestors)
    if (parent && byId.has(parent)) ancestors.add(byId.get(parent)!);
  const root = [...ancestors].at(-1)!;

  const depths = new Map<Row, number>();
  function visit(row: Row, depth: number): void {
    if (depths.has(row)) return;
    depths.set(row, depth);
    for (const fork of forks.get(row.id)?.toReversed() ?? []) visit(fork, depth + 1);
  }
  for (const first of root.parent ? forks.get(root.parent)!.toReversed() : [root]) visit(first, 0);
  return { origin: root.parent, depths };
}

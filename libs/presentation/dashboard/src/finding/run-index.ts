import { isActive, type Lab } from '@isoline/lab';
import { rowOf } from '../row';
import type { TaskPool } from '../task-pool';
import { tasks } from '../tasks';
import { withTimeout } from '../timeout';
import type { Row } from '../views';

/** A store of up to this many runs is listed for each request. */
const MAX_SMALL_STORE = 200;
/** A larger store is listed again after a delay this many times as long as that took. */
const BACKOFF_FACTOR = 10;

/** The runs and sweeps, newest first. */
export class RunIndex {
  private rows: readonly Row[] | undefined;
  private listing: Promise<void> | undefined;
  private relistAt = 0;
  /** What was learnt during a listing, which may have read those runs before. Null for one that was removed. */
  private readonly learnt = new Map<string, Row | null>();

  constructor(
    private readonly lab: Lab,
    private readonly pool: TaskPool,
  ) {}

  async latest(): Promise<readonly Row[]> {
    if (!this.rows) await this.relist();
    else if (this.rows.length <= MAX_SMALL_STORE)
      this.rows = await withTimeout(tasks.list(this.lab));
    // If that fails, the rows stay as they are until the next try.
    else if (performance.now() > this.relistAt) this.relist().catch(() => undefined);
    return this.rows!;
  }

  /** The same rows, and of a large store the active ones as they are now. */
  async refreshed(rows: readonly Row[]): Promise<readonly Row[]> {
    if (this.rows!.length <= MAX_SMALL_STORE) return rows;
    // One that has been removed leaves with the next listing.
    const refresh = (row: Row) =>
      this.lab.summary(row.id).then(
        (summary) => this.update(rowOf(summary)),
        () => row,
      );
    return withTimeout(
      Promise.all(rows.map(async (row) => (isActive(row.status) ? refresh(row) : row))),
    );
  }

  /** Updates one row, which a large store's list would show only later. */
  update(row: Row): Row {
    if (row.sweep) return row;
    if (this.listing) this.learnt.set(row.id, row);
    if (!this.rows) return row;
    const index = this.rows.findIndex(({ id }) => id === row.id);
    if (index >= 0) this.rows = this.rows.with(index, row);
    else if (row.createdAt >= (this.rows[0]?.createdAt ?? '')) this.rows = [row, ...this.rows];
    return row;
  }

  remove(ids: readonly string[]): void {
    if (this.listing) for (const id of ids) this.learnt.set(id, null);
    const removed = new Set(ids);
    this.rows = this.rows?.filter(({ id }) => !removed.has(id));
  }

  private relist(): Promise<void> {
    const start = performance.now();
    const { learnt } = this;
    return (this.listing ??= this.pool
      .read(undefined, 'list')
      .then((rows) => {
        this.rows = rows.flatMap((row) => (learnt.has(row.id) ? (learnt.get(row.id) ?? []) : row));
      })
      .finally(() => {
        learnt.clear();
        this.listing = undefined;
        this.relistAt = start + (BACKOFF_FACTOR + 1) * (performance.now() - start);
      }));
  }
}

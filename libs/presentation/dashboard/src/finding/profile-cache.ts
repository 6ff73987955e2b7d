import type { Lab, Profile } from '@isoline/lab';
import { pathsIn } from '@isoline/listing';
import { describedProblem } from '../row';
import type { TaskPool } from '../task-pool';
import { withTimeout } from '../timeout';
import type { Row } from '../views';
import { findingTasks } from './tasks';

/** The profiles of up to so many runs, those within sweeps counted, are read in the server itself. */
const MAX_SMALL_READ = 200;
/** A swap of a paused run need not show in its summary, so its profile is kept only so long. */
const PAUSED_MS = 10_000;

/** A profile takes longer to read than a summary, so each is read when it is needed, and kept. */
export class ProfileCache {
  /** Of the settings in any profile that was read. */
  readonly paths = new Set<string>();
  private readonly entries = new Map<string, { version: string; profile?: Profile }>();
  private largeRead: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly lab: Lab,
    private readonly pool: TaskPool,
  ) {}

  async load(rows: readonly Row[]): Promise<void> {
    const size = this.stale(rows).reduce((sum, { runs }) => sum + (runs?.all ?? 1), 0);
    if (size <= MAX_SMALL_READ)
      return this.read(rows, (ids) => withTimeout(findingTasks.profiles(this.lab, ids)));
    // One at a time, since each may find its work done by the one before.
    const read = () => this.read(rows, (ids) => this.pool.read(undefined, 'profiles', ids));
    await (this.largeRead = this.largeRead.then(read, read));
  }

  profileOf({ id }: Row): Profile | undefined {
    return this.entries.get(id)?.profile;
  }

  /** A sweep's summary has no problem, and its profile has what its cells share. */
  readonly completed = (row: Row): Row =>
    row.runs ? { ...row, ...describedProblem(this.profileOf(row)?.sweep?.problem) } : row;

  private stale(rows: readonly Row[]): Row[] {
    return rows.filter((row) => this.entries.get(row.id)?.version !== versionOf(row));
  }

  private async read(
    rows: readonly Row[],
    profilesOf: (ids: string[]) => Promise<Record<string, Profile | undefined>>,
  ): Promise<void> {
    const stale = this.stale(rows);
    if (stale.length === 0) return;
    const profiles = await profilesOf(stale.map(({ id }) => id));
    for (const row of stale) {
      const profile = profiles[row.id];
      this.entries.set(row.id, { version: versionOf(row), profile });
      for (const path of pathsIn([{ ...row, profile }])) this.paths.add(path);
    }
  }
}

function versionOf({ runs, status, evaluations }: Row): string {
  if (runs) return '';
  return `${status} ${evaluations} ${status === 'paused' ? Math.floor(Date.now() / PAUSED_MS) : ''}`;
}

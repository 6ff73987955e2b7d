import { matches, statusOf } from '@isoline/listing';

import type { Row } from '../views';
import { familyIn } from './family';
import { sorted } from './order';
import type { ProfileCache } from './profile-cache';
import { hintOn, parseQuery, pathsMeant, type Query } from './query';
import type { RunIndex } from './run-index';
import { describeSettingsOf } from './settings';
import type { Family, ListedRow, Listing } from './views';

const PAGE_SIZE = 50;
/** Bounds the work of a search in which many paths each stand for several. */
const MAX_FILTERS = 64;

/** Searches the index, and says of the rows that it finds what sets them apart. */
export class RunFinder {
  private readonly texts = new WeakMap<Row, string>();

  constructor(
    private readonly index: RunIndex,
    private readonly profiles: ProfileCache,
  ) {}

  /** Without an order, the newest come first. */
  async search(text: string, order: string | undefined, page: number): Promise<Listing> {
    const query = parseQuery(text);
    const all = await this.index.latest();
    await this.profiles.load(query.where.length > 0 ? all : all.filter(({ runs }) => runs));
    const found = all.filter(this.testOf(query));
    const matching = order ? sorted(found.map(this.profiles.completed), order) : found;
    const lastPage = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
    const from = PAGE_SIZE * (Math.min(page, lastPage) - 1);
    return {
      all: all.length,
      matching: matching.length,
      from,
      pageSize: PAGE_SIZE,
      rows: await this.listed(matching.slice(from, from + PAGE_SIZE)),
      hint: hintOn(query, this.profiles.paths),
    };
  }

  async familyOf(run: Row): Promise<Family> {
    const { origin, depths } = familyIn(await this.index.latest(), run);
    const all = [...depths.keys()];
    const from = Math.max(0, Math.min(all.indexOf(run) - PAGE_SIZE / 2, all.length - PAGE_SIZE));
    const shown = all.slice(from, from + PAGE_SIZE);
    const members = (await this.listed(shown)).map((row, at) => ({
      ...row,
      depth: depths.get(shown[at])!,
    }));
    return { size: all.length, origin, members };
  }

  private testOf({ words, tags, where }: Query): (row: Row) => boolean {
    // A path that stands for several makes a filter for each, of which a row must pass one.
    const filters = where.reduce<Query['where'][]>(
      (filters, [path, value]) =>
        pathsMeant(path, this.profiles.paths)
          .flatMap((meant) => filters.map((filter) => [...filter, [meant, value] as const]))
          .slice(0, MAX_FILTERS),
      [[]],
    );
    return (row) => {
      if (!words.every((word) => this.textOf(row).includes(word))) return false;
      const { name, status } = row;
      const run = { name, status, tags: row.tags, profile: this.profiles.profileOf(row) };
      return filters.some((where) => matches(run, { tags, where }));
    };
  }

  private textOf(row: Row): string {
    if (!this.texts.has(row)) {
      const { id, name, tags, note, kind, problem, strategy, runs, parent } =
        this.profiles.completed(row);
      const words = [
        id,
        name,
        ...tags,
        note,
        runs ? `sweep ${statusOf(row)}` : row.status,
        kind,
        problem,
        strategy,
      ];
      this.texts.set(row, [...words, parent && `fork ${parent}`].join(' ').toLowerCase());
    }
    return this.texts.get(row)!;
  }

  private async listed(shown: readonly Row[]): Promise<ListedRow[]> {
    const rows = await this.index.refreshed(shown);
    await this.profiles.load(rows);
    const settings = describeSettingsOf(rows.map((row) => this.profiles.profileOf(row)));
    return rows.map((row, at) => ({ ...this.profiles.completed(row), settings: settings[at] }));
  }
}

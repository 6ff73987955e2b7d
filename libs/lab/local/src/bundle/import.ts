import type { BundleEntry } from '@isoline/contracts';
import {
  type Entry,
  isId,
  type Labels,
  type MemberLog,
  NO_LABELS,
  relabelled,
  type Store,
  sweepOf,
} from '@isoline/history';
import { ORIGIN } from '@isoline/spec';
import { labelImported } from '../labelling';
import { damaged, entriesIn } from './format';
import { ImportedLog } from './imported-log';

/** Stores what a bundle holds, or nothing, and returns its id here. It is checked as it streams into the store. */
export async function importBundle(
  store: Store,
  bytes: AsyncIterable<Uint8Array>,
  owner?: string,
): Promise<string> {
  const entries = entriesIn(bytes);
  try {
    const bundle = new BundleReader(entries);
    await bundle.advance();
    const { id } = bundle;
    if (id === undefined) throw damaged('it is empty');
    if (!isId(id) || sweepOf(id)) throw damaged('it names no run');
    const log = new ImportedLog(id);
    const labels = bundle.labels();
    const stored = await store.create(id, bundle.read(log, owner), {
      owner,
      runs: runsOf(bundle, log),
      ifTaken: 'rename',
    });
    await labelImported(store, stored, labels);
    return stored;
  } finally {
    await entries.return();
  }
}

/** The logs that follow a sweep's, in order of their numbers. They must include each run that it counts on. */
function* runsOf(bundle: BundleReader, sweep: ImportedLog): Generator<MemberLog> {
  const { state, neededRuns } = sweep;
  for (let least = ORIGIN; bundle.id !== undefined;) {
    const { id } = bundle;
    const number = Number(id.split('.')[1]);
    const isMember = state?.kind === 'sweep' && isId(id) && sweepOf(id) === sweep.id;
    if (!isMember || number < least || number > state.runs.all)
      throw damaged('it holds a run that is no part of it');
    yield { number, entries: bundle.read(new ImportedLog(id, sweep.files)) };
    neededRuns.delete(number);
    least = number + 1;
  }
  if (neededRuns.size > 0) throw damaged('one of its runs is missing');
}

/** Splits a bundle's entries into its logs. */
class BundleReader {
  private entry: BundleEntry | undefined;

  constructor(private readonly entries: AsyncIterator<BundleEntry, void>) {}

  /** Of the log that comes next. */
  get id(): string | undefined {
    return this.entry?.id;
  }

  /** Of the log that comes next. */
  labels(): Labels {
    try {
      return relabelled(NO_LABELS, JSON.parse(this.entry!.labels || '{}') as Labels);
    } catch {
      throw damaged('its labels cannot be read');
    }
  }

  async advance(): Promise<void> {
    this.entry = (await this.entries.next()).value ?? undefined;
  }

  async *read(log: ImportedLog, by?: string): AsyncGenerator<Entry> {
    for (; this.entry?.id === log.id; await this.advance()) {
      log.check(this.entry);
      yield this.entry;
    }
    yield* log.close(by);
  }
}

import { Duplex, Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { createGunzip, createGzip } from 'node:zlib';
import { BundleEntry, Payload, Status } from '@isoline/contracts';
import { codeOf, InputError, messageOf } from '@isoline/core';
import {
  Chain,
  type Commit,
  decodeCommit,
  type Entry,
  History,
  idWithin,
  isId,
  newId,
  sameBytes,
  type Store,
  sweepOf,
} from '@isoline/history';
import { checkSize, type Design, fileNamedIn, planOf, type Setup } from '@isoline/spec';
import { copyOf } from './forking';
import { ledgerOf } from './ledger';

const MARK = Buffer.from('isoline bundle\n');
const MOST_ENTRY_BYTES = 1 << 29;

export function exportBundle(history: History): AsyncIterable<Uint8Array> {
  return Readable.from(partsOf(history), { objectMode: false }).compose(createGzip({ level: 1 }));
}

async function* partsOf(history: History): AsyncGenerator<Uint8Array> {
  yield MARK;
  const { store, id } = history;
  // A sweep's run goes alone as a run of its own.
  const name = sweepOf(id) ? newId() : id;
  yield* framed(name, copyOf(history, history.length, name));
  const { runs } = (await history.last()).standing;
  for (let number = 0; runs && number <= runs.all; number++) {
    const [member] = await store.ids(idWithin(id, number));
    if (!member) continue;
    const own = await History.open(store, member);
    yield* framed(member, copyOf(own, own.length, member));
  }
}

async function* framed(id: string, entries: AsyncIterable<Entry>): AsyncGenerator<Uint8Array> {
  for await (const entry of entries) {
    const bytes = BundleEntry.encode({ id, ...entry }).finish();
    yield Buffer.concat([new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]);
  }
}

/** Stores what a bundle holds, or nothing, and returns its id here. */
export async function importBundle(
  store: Store,
  bytes: AsyncIterable<Uint8Array>,
): Promise<string> {
  const entries = entriesIn(bytes);
  let next = await entries.next();
  if (next.done) throw damaged('it is empty');
  const origin = next.value.id;
  if (!isId(origin) || sweepOf(origin)) throw damaged('it names no run');
  const id = (await store.ids(origin)).length === 0 ? origin : newId();
  let files: Payload['files'] = {};

  /** The entries of one log, checked as they pass, and then one that says where they came from. */
  async function* logOf(name: string): AsyncGenerator<Entry> {
    let last: Commit | undefined;
    for (; !next.done && next.value.id === name; next = await entries.next()) {
      const commit = decodeCommit(name, last ? last.sequence + 1 : 0, next.value);
      if (!sameBytes(commit.previous, last?.hash ?? new Uint8Array()))
        throw damaged(`the hash chain of ${name} is broken`);
      if (!last) {
        const payload = Payload.decode(next.value.payload);
        if (name === origin) files = payload.files;
        checkStart(commit, ({ problem }) => files[problem.sha256 ?? ''] ?? payload.data);
      }
      yield next.value;
      last = commit;
    }
    const chain = new Chain().follow(last!);
    const { standing } = chain;
    if (standing.status === Status.QUEUED || standing.status === Status.RUNNING)
      standing.status = Status.INTERRUPTED;
    chain.seal({}, { $case: 'imported', value: { origin: name } });
    yield* chain.take();
  }

  try {
    await store.create(id, logOf(origin));
    const { runs } = (await (await History.open(store, id)).last()).standing;
    for (let least = 0; !next.done;) {
      const { id: member } = next.value;
      const number = Number(member.split('.')[1]);
      if (!runs || !isId(member) || sweepOf(member) !== origin || number < least)
        throw damaged('it holds a run that is no part of it');
      await store.create(idWithin(id, number), logOf(member));
      least = number + 1;
    }
    return id;
  } catch (error) {
    if ((await store.ids(id)).length > 0) await store.remove(id);
    throw error instanceof InputError || codeOf((error as Error).cause)
      ? error
      : damaged(messageOf(error).replace(/\.$/, ''));
  }
}

/** What a run's first commit says decides how much memory a replay takes, so it must follow from a valid spec. */
function checkStart({ events }: Commit, dataOf: (setup: Setup) => Uint8Array): void {
  const [{ kind }] = events;
  if (kind.$case === 'sweepStarted') {
    const { runs, cells } = JSON.parse(kind.value.design) as Design;
    return checkSize(runs, cells.length);
  }
  const { spec, setup } = ledgerOf(events);
  const { problem, population } = planOf(spec, { [fileNamedIn(spec) ?? '']: dataOf(setup) }).setup;
  if (
    !isDeepStrictEqual(JSON.parse(JSON.stringify([problem, population])), [
      setup.problem,
      setup.population,
    ])
  )
    throw damaged("a run's problem does not follow from its spec");
}

async function* entriesIn(zipped: AsyncIterable<Uint8Array>): AsyncGenerator<BundleEntry, void> {
  const unzipped = Readable.from(zipped, { objectMode: false }).compose<Duplex>(createGunzip());
  let [chunks, held, due] = [[] as Buffer[], 0, MARK.length];
  let part: 'mark' | 'length' | 'entry' = 'mark';
  try {
    for await (const chunk of unzipped as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((held += chunk.length) < due) continue;
      let bytes = Buffer.concat(chunks);
      while (bytes.length >= due) {
        const taken = bytes.subarray(0, due);
        bytes = bytes.subarray(due);
        if (part === 'mark' && !taken.equals(MARK)) throw notABundle();
        if (part === 'entry') yield BundleEntry.decode(taken);
        [part, due] = part === 'length' ? ['entry', taken.readUInt32LE()] : ['length', 4];
        if (due > MOST_ENTRY_BYTES) throw damaged('an entry is larger than any can be');
      }
      [chunks, held] = [[bytes], bytes.length];
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw part === 'mark' ? notABundle() : damaged(messageOf(error));
  }
  if (part === 'mark') throw notABundle();
  if (part === 'entry' || held > 0) throw damaged('it ends in the middle of an entry');
}

const notABundle = (): InputError =>
  new InputError('This is not a bundle. "isoline export --format bundle" makes one.');
const damaged = (why: string): InputError =>
  new InputError(`The bundle is damaged: ${why}. Nothing was imported.`);

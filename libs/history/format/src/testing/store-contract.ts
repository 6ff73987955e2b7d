import { Commit, Standing } from '@isoline/contracts';
import { expect, test } from '@jest/globals';
import { NotFoundError } from '../errors';
import { idWithin, newId } from '../ids';
import type { Entry, Store } from '../store';

const NO_BYTES = new Uint8Array();

/** Entries `from` … `to − 1` of a stopped run. The heads are real commits, since a store may read them. */
export const entriesOf = (from: number, to: number, text = 'payload'): Entry[] =>
  Array.from({ length: to - from }, (_, index) => {
    const sequence = from + index;
    const commit = { ...Commit.decode(NO_BYTES), sequence, standing: Standing.decode(NO_BYTES) };
    return { head: Commit.encode(commit).finish(), payload: Buffer.from(`${text} ${sequence}`) };
  });

/** Stores may give any kind of byte array. */
const asText = (entries: Entry[]): string[][] =>
  entries.map(({ head, payload }) =>
    [head, payload].map((bytes) => Buffer.from(bytes).toString('latin1')),
  );

export async function expectLog(store: Store, id: string, expected: Entry[]): Promise<void> {
  const { length } = await store.state(id);
  const entries: Entry[] = [];
  while (entries.length < length)
    entries.push(...(await store.read(id, entries.length, length, true)));
  expect(asText(entries)).toEqual(asText(expected));
}

/** Declares the tests that every `Store` must pass. @param open Gives an empty store. */
export function testStoreContract(open: () => Store | Promise<Store>): void {
  async function withLog() {
    const [store, id] = [await open(), newId()];
    await store.create(id, entriesOf(0, 3));
    return { store, id };
  }

  test('labels are kept as they were written, and go with their log', async () => {
    const { store, id } = await withLog();
    const [name, note] = ['$Set.a/../b', '{"$gt": ""}\nsecond line'];
    await store.labels.change(id, { name, tags: ['$x', 'a.b', '__proto__'], note });
    await store.labels.change(id, { tags: ['new', '$x'], untag: ['a.b'] });
    expect(await store.labels.get(id)).toEqual({ name, tags: ['$x', '__proto__', 'new'], note });
    expect(await store.labels.idOf(name.toUpperCase())).toBe(id);
    await store.labels.change(id, { name: 'other', note: '' });
    expect([await store.labels.idOf(name), (await store.labels.get(id)).note]).toEqual([
      undefined,
      null,
    ]);

    await store.remove(id);
    expect(await store.labels.idOf('other')).toBeUndefined();
    await expect(store.labels.change(id, { name: 'late' })).rejects.toThrow(NotFoundError);
    const heir = await store.create(newId(), entriesOf(0, 1));
    await store.labels.change(heir, { name: 'other' });
    expect(await store.labels.idOf('other')).toBe(heir);
  });

  test('of those who ask for one name at once, one gets it, and no tag is lost', async () => {
    const store = await open();
    const ids = await Promise.all(
      [1, 2, 3, 4, 5].map(() => store.create(newId(), entriesOf(0, 1))),
    );
    const tries = await Promise.allSettled(
      ids.map((id) => store.labels.change(id, { name: 'one' })),
    );
    const winners = ids.filter((_, index) => tries[index].status === 'fulfilled');
    expect(winners).toEqual([await store.labels.idOf('one')]);
    await Promise.all(ids.map((tag) => store.labels.change(ids[0], { tags: [tag] })));
    expect((await store.labels.get(ids[0])).tags.toSorted()).toEqual(ids.toSorted());
  });

  test('what is created and appended is read back, by any range', async () => {
    const { store, id } = await withLog();
    const writer = (await store.lock(id))!;
    await writer.append(entriesOf(3, 5));
    await writer.append([]);
    expect(await store.state(id)).toMatchObject({ length: 5, hasWriter: true });
    await writer.release();
    for (let from = 0; from < 5; from++)
      for (let to = from + 1; to <= 5; to++)
        expect(asText(await store.read(id, from, to, true))).toEqual(asText(entriesOf(from, to)));
  });

  test('payloads are empty unless they are asked for', async () => {
    const { store, id } = await withLog();
    const heads = entriesOf(0, 3).map(({ head }) => ({ head, payload: NO_BYTES }));
    expect(asText(await store.read(id, 0, 3, false))).toEqual(asText(heads));
  });

  test('a log of many entries, or of one past 16 MiB, comes back whole', async () => {
    const store = await open();
    for (const entries of [entriesOf(0, 1100), entriesOf(0, 1, 'x'.repeat(17 << 20))]) {
      const id = newId();
      await store.create(id, entries);
      await expectLog(store, id, entries);
    }
  });

  test('appends keep their order when none waits for the last', async () => {
    const { store, id } = await withLog();
    const writer = (await store.lock(id))!;
    await Promise.all(entriesOf(3, 20).map((entry) => writer.append([entry])));
    await writer.release();
    await expectLog(store, id, entriesOf(0, 20));
  });

  test('creating a log that is there leaves it as it is', async () => {
    const { store, id } = await withLog();
    await store.create(id, entriesOf(0, 5, 'other'));
    await expectLog(store, id, entriesOf(0, 3));
  });

  test('a log is not seen until it is whole, and a creation that failed can be repeated', async () => {
    const [store, id] = [await open(), newId()];
    async function* failing(): AsyncGenerator<Entry> {
      yield* entriesOf(0, 600, 'lost');
      expect([await store.ids(''), await store.ids(id)]).toEqual([[], []]);
      throw new Error('cut short');
    }
    await expect(store.create(id, failing())).rejects.toThrow('cut short');
    await expect(store.state(id)).rejects.toThrow(NotFoundError);
    await store.create(id, entriesOf(0, 2));
    await expectLog(store, id, entriesOf(0, 2));
  });

  test("logs are found by a prefix, and a sweep's runs only by their whole ids", async () => {
    const store = await open();
    const [sweep, other] = ['ab', 'ac'].map((start) => start + newId().slice(2));
    const run = idWithin(sweep, 0);
    for (const id of [sweep, other, run]) await store.create(id, entriesOf(0, 1));
    const prefixes = ['', 'a', 'ab', 'b', sweep, `${sweep}.`, run, idWithin(sweep, 1)];
    const found = await Promise.all(prefixes.map(async (text) => (await store.ids(text)).sort()));
    expect(found).toEqual([[sweep, other], [sweep, other], [sweep], [], [sweep], [], [run], []]);
  });

  test('a second writer is refused until the first lets go, and then goes on from its end', async () => {
    const { store, id } = await withLog();
    const first = (await store.lock(id))!;
    expect(await store.lock(id)).toBeUndefined();
    await first.append(entriesOf(3, 4));
    await first.release();
    expect((await store.state(id)).hasWriter).toBe(false);
    const second = (await store.lock(id))!;
    await second.append(entriesOf(4, 5));
    await second.release();
    await expectLog(store, id, entriesOf(0, 5));
  });

  test('commands wait, oldest first and once each, until a writer acknowledges them', async () => {
    const { store, id } = await withLog();
    const commands = ['a', 'b', 'c'].map((body) => ({ id: newId(), body }));
    for (const command of [...commands.toReversed(), commands[0]]) await store.enqueue(id, command);
    const writer = (await store.lock(id))!;
    await writer.acknowledge(commands[1]);
    await writer.release();
    expect(await store.commands(id)).toEqual([commands[0], commands[2]]);
  });

  test('a removed log is gone, for its writer too', async () => {
    const { store, id } = await withLog();
    const writer = (await store.lock(id))!;
    await store.remove(id);
    await expect(writer.append(entriesOf(3, 4))).rejects.toThrow(NotFoundError);
    await expect(writer.append(entriesOf(4, 5))).rejects.toThrow(NotFoundError);
    await writer.release();
    expect([await store.ids(''), await store.ids(id)]).toEqual([[], []]);
  });

  test('a sweep and the runs that are created with it appear together, or not at all', async () => {
    const [{ store }, id] = [await withLog(), newId()];
    async function* runs(fails: boolean) {
      yield { number: 1, entries: entriesOf(0, 2, 'run') };
      expect(await store.ids(id)).toEqual([]);
      await expect(store.state(idWithin(id, 1))).rejects.toThrow(NotFoundError);
      if (fails) throw new Error('cut off');
    }
    await expect(store.create(id, entriesOf(0, 1), { runs: runs(true) })).rejects.toThrow(
      'cut off',
    );
    expect(await store.ids(id)).toEqual([]);
    await store.create(id, entriesOf(0, 3), { runs: runs(false) });
    await expectLog(store, id, entriesOf(0, 3));
    await expectLog(store, idWithin(id, 1), entriesOf(0, 2, 'run'));
  });

  test('of two logs that want one id at once, the loser takes another, and both are whole', async () => {
    const [{ store }, id] = [await withLog(), newId()];
    const logs = ['one', 'other'].map((text) => entriesOf(0, 3, text));
    const ids = await Promise.all(logs.map((log) => store.create(id, log, { ifTaken: 'rename' })));
    expect(ids.filter((own) => own === id)).toHaveLength(1);
    for (const [index, own] of ids.entries()) await expectLog(store, own, logs[index]);
  });

  test('a removed sweep takes its runs with it, and gets no new one', async () => {
    const { store, id } = await withLog();
    await store.create(idWithin(id, 0), entriesOf(0, 1));
    await store.remove(id);
    await expect(store.state(idWithin(id, 0))).rejects.toThrow(NotFoundError);
    await expect(store.create(idWithin(id, 1), entriesOf(0, 1))).rejects.toThrow(NotFoundError);
  });

  test('a log that is not there is reported as not found', async () => {
    const [{ store }, id] = [await withLog(), newId()];
    for (const call of [
      () => store.state(id),
      () => store.read(id, 0, 1, true),
      () => store.lock(id),
      () => store.enqueue(id, { id: newId(), body: '' }),
      () => store.remove(id),
    ])
      await expect(call()).rejects.toThrow(NotFoundError);
  });
}

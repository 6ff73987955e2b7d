import { UnavailableError } from '@isoline/core';
import { newId } from '@isoline/history';
import { entriesOf, expectLog, testStoreContract } from '@isoline/history/store-contract';
import { collect, has, startServer, until } from '@isoline/testing';
import { openDatabase } from './database';
import { MongoStore } from './mongo-store';

const TIMERS = `hrtime nextTick performance queueMicrotask setImmediate clearImmediate
  setInterval clearInterval setTimeout clearTimeout`.split(/\s+/);

(has('the MongoDB store', 'mongod') ? describe : describe.skip)('the MongoDB store', () => {
  let server;
  const resources = [];
  beforeAll(async () => void (server = await startServer('mongod')));
  afterEach(() => Promise.all(resources.splice(0).map((resource) => resource.close())));
  afterAll(() => server.stop());

  /** On a database of its own. Nothing renews its leases. */
  async function open(LEASE_SECONDS = 600, options = '') {
    const context = {
      settings: {
        MONGODB_URL: `mongodb://${server.address}/${options}`,
        MONGODB_DATABASE: newId(),
        LEASE_SECONDS,
      },
      log: { warn: () => undefined },
      signal: new AbortController().signal,
      closeOnStop: (resource) => (resources.push(resource), resource),
      repeat: () => undefined,
    };
    return MongoStore.open(await openDatabase(context), context);
  }

  describe('keeps the contract', () => testStoreContract(open));

  test('a writer whose lease has been taken over can append nothing more', async () => {
    const [store, id] = [await open(0.2), newId()];
    await store.create(id, entriesOf(0, 1));
    const late = await store.lock(id);
    const next = await until(() => store.lock(id));
    await next.append(entriesOf(1, 2));
    await expect(late.append(entriesOf(1, 3, 'late'))).rejects.toThrow(UnavailableError);
    await next.append(entriesOf(2, 3));
    await expectLog(store, id, entriesOf(0, 3));
  });

  test('of writers that ask at once, one gets the lease', async () => {
    const [store, id] = [await open(), newId()];
    await store.create(id, entriesOf(0, 1));
    const writers = await Promise.all(Array.from({ length: 12 }, () => store.lock(id)));
    expect(writers.filter(Boolean)).toHaveLength(1);
  });

  test.each(['?journal=false', '?w=1&journal=false', '?w=0'])(
    'every write is journaled on a majority, even with %s',
    async (options) => {
      const [store, id] = [await open(600, options), newId()];
      const { database } = store;
      await database.setProfilingLevel('all');
      await store.create(id, [{ ...entriesOf(0, 1)[0], payload: new Uint8Array(5 << 20) }]);
      const { databaseName } = database;
      const writes = await database
        .collection('system.profile')
        .find({ op: 'insert', 'command.insert': { $exists: true } })
        .toArray();
      expect(writes.map(({ ns }) => ns)).toEqual(
        expect.arrayContaining([`${databaseName}.commits`, `${databaseName}.bulk.files`]),
      );
      for (const { command } of writes)
        expect(command.writeConcern).toEqual({ w: 'majority', j: true });
    },
  );

  test.each([-3_600_000, 3_600_000])(
    'a clock that is off by %i ms neither takes a lease nor judges what is recent',
    async (offset) => {
      const [{ logs }, id] = [await open(), newId()];
      const now = Date.now() + offset;
      jest.useFakeTimers({ now, doNotFake: TIMERS });
      try {
        expect(await logs.stage(id, null)).toBeDefined();
        expect(await logs.stage(id, null)).toBeUndefined();
        expect(await collect(logs.stale(600_000))).toEqual([]);
        expect(await logs.topLevel('', 600_000)).toHaveLength(1);
      } finally {
        jest.useRealTimers();
      }
    },
  );

  test('a lease counts the lapses before it, until they are forgotten', async () => {
    const [store, id] = [await open(0.05), newId()];
    await store.create(id, entriesOf(0, 1));
    const next = () => until(() => store.lock(id));
    const writers = [await next(), await next(), await next()];
    expect(writers.map(({ lapses }) => lapses)).toEqual([0, 1, 2]);
    await writers[2].forgetLapses();
    expect(await next()).toMatchObject({ lapses: 1 });
  });

  test('the state of a lone run takes one look-up', async () => {
    const [store, id] = [await open(), newId()];
    await store.create(id, entriesOf(0, 1));
    const view = jest.spyOn(store.logs, 'view');
    await store.state(id);
    expect(view.mock.calls).toEqual([[id]]);
  });
});

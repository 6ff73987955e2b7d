import { Activity } from '@isoline/contracts';
import { UnavailableError } from '@isoline/core';
import { collect, has, startServer, until } from '@isoline/testing';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { Bus } from './bus';

(has('the bus', 'nats-server') ? describe : describe.skip)('the bus', () => {
  let server, bus, actions, resource;

  beforeEach(async () => {
    [server, actions] = [await startServer('nats-server'), {}];
    const log = {};
    bus = new Bus({
      settings: { NATS_URL: `nats://${server.address}` },
      log,
      repeat: (what, _, action) => (actions[what] = action),
      closeOnStop: (given) => (resource = given),
    });
    // The action lasts as long as its connection does.
    await until(
      () =>
        new Promise((resolve) => {
          log.info = () => resolve(true);
          actions['reach NATS']().catch(() => resolve(false));
        }),
    );
  });
  afterEach(async () => {
    await resource.close();
    await server.stop();
  });

  test('queues a run once however often it is enqueued, and hands it out with its trace', async () => {
    for (const id of ['a', 'b', 'a']) bus.enqueue(id, { trace: `trace of ${id}` });
    expect(await bus.queueDepth()).toBe(2);
    expect(await collect(bus.dequeue(2))).toEqual(
      ['b', 'a'].map((id) => ({ id, trace: `trace of ${id}` })),
    );
    await until(async () => (await bus.queueDepth()) === 0);
  });

  test('uses a consumer that an operator has edited, and leaves it so', async () => {
    const operator = await connect({ servers: server.address });
    const { consumers } = await jetstreamManager(operator);
    const edits = { description: 'Tuned.', max_ack_pending: 50, max_batch: 1 };
    await consumers.add('ISOLINE_WORK', {
      durable_name: 'runners',
      ack_policy: 'explicit',
      ...edits,
    });
    bus.enqueue('a');
    expect(await collect(bus.dequeue(16))).toMatchObject([{ id: 'a' }]);
    expect((await consumers.info('ISOLINE_WORK', 'runners')).config).toMatchObject(edits);
    await operator.close();
  });

  test('drops a message whose key it has just had', async () => {
    for (const id of ['a', 'b']) bus.enqueue(id, { key: 'same' });
    expect(await bus.queueDepth()).toBe(1);
  });

  test('announces commits in order, but none that is too large for a message', async () => {
    const heads = ['one', 'x'.repeat(1 << 20), 'two'].map((text) => ({ head: Buffer.from(text) }));
    bus.announce('a', heads, 'trace');
    const events = await collect(bus.events(2));
    expect(
      events.map(({ subject, data, trace }) => [subject, Buffer.from(data).toString(), trace]),
    ).toEqual([
      ['isoline.runs.a', 'one', undefined],
      ['isoline.runs.a', 'two', 'trace'],
    ]);
  });

  test("adds up a service's activity until it is published", async () => {
    for (const genomes of [10, 20]) bus.count('selection.weighed', 'rank', genomes);
    await actions.publish();
    const [{ subject, data }] = await collect(bus.events(1));
    expect([subject, Activity.decode(data)]).toEqual([
      'isoline.services.selection.weighed',
      { part: 'rank', count: 2, genomes: 30 },
    ]);
  });

  test('drops what is sent while NATS is down, and fails what is asked', async () => {
    await server.stop();
    await until(
      async () => (await bus.queueDepth().catch((error) => error)) instanceof UnavailableError,
    );
    expect(() => bus.enqueue('a')).not.toThrow();
    await expect(collect(bus.dequeue(1))).rejects.toThrow(UnavailableError);
  });
});

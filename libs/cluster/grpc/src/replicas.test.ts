import { setTimeout } from 'node:timers/promises';
import { EvaluationServiceDefinition } from '@isoline/contracts';
import { collect, startProxy, until } from '@isoline/testing';
import { HealthDefinition } from 'nice-grpc-server-health';
import { connect } from './channel';
import { SilenceError } from './errors';
import { listen } from './server';

const silenceSeconds = 0.2;
const resources = [];
const kept = (resource) => (resources.push(resource), resource);
afterEach(async () => {
  for (const resource of resources.splice(0).reverse()) await resource.close();
});

/** A replica behind a proxy. Its calls end when the test says so. */
async function replica(name) {
  const calls = [];
  const describe = () =>
    new Promise((resolve) =>
      calls.push(() => resolve({ name, version: '1', workers: 0, keys: [] })),
    );
  const server = kept(
    await listen({ address: '127.0.0.1:0' }, [
      EvaluationServiceDefinition,
      new Proxy({ describe }, { get: (methods, key) => methods[key] ?? jest.fn() }),
    ]),
  );
  return { calls, server, proxy: kept(await startProxy(server.address)) };
}

const clientOf = (addresses, more = {}, definition = EvaluationServiceDefinition) =>
  kept(connect(definition, 'It', { address: addresses.join(), silenceSeconds, ...more }));

test('a long call is made once, and outlasts the start of its server’s shutdown', async () => {
  const { calls, server } = await replica('a');
  const answer = clientOf([server.address], { silenceSeconds: 0.4 }).describe({});
  await until(() => calls.length > 0);
  const closed = server.close({ graceSeconds: 60 });
  await setTimeout(1200);
  calls.forEach((answer) => answer());
  expect([(await answer).name, calls.length]).toEqual(['a', 1]);
  await closed;
});

test('a call leaves a silent replica for one that answers, and later calls avoid it', async () => {
  const replicas = [await replica('a'), await replica('b')];
  const client = clientOf(replicas.map(({ proxy }) => proxy.address));
  const answers = [client.describe({})];
  const silent = await until(() => replicas.find(({ calls }) => calls.length > 0));
  const healthy = replicas.find((other) => other !== silent);
  silent.proxy.silence({ all: true });
  await until(() => healthy.calls.length === 1);
  answers.push(client.describe({}), client.describe({}));
  await until(() => healthy.calls.length >= 3);
  healthy.calls.forEach((answer) => answer());
  const names = (await Promise.all(answers)).map(({ name }) => name);
  expect(names).toEqual(new Array(3).fill(healthy === replicas[0] ? 'a' : 'b'));
});

test('a silent connection gives way to a new one, once one can be made', async () => {
  const { calls, proxy } = await replica('a');
  const answer = clientOf([proxy.address]).describe({});
  await until(() => calls.length === 1);
  proxy.silence({ all: true });
  await setTimeout(600);
  expect(calls).toHaveLength(1);
  proxy.restore();
  await until(() => calls.length === 2);
  calls[1]();
  expect((await answer).name).toBe('a');
});

test('a stream on a silent connection fails, so that it can be opened again', async () => {
  const { proxy } = await replica('a');
  const health = clientOf([proxy.address], {}, HealthDefinition);
  const stream = health.watch({ service: '' });
  await stream.next();
  proxy.silence();
  await expect(collect(stream)).rejects.toThrow(SilenceError);
  expect(await health.check({ service: '' })).toEqual({ status: 1 });
});

test('with nowhere to move, a call fails at the limit of silence', async () => {
  const { calls, proxy } = await replica('a');
  const answer = clientOf([proxy.address], { maxSilenceSeconds: 0.5 }).describe(
    {},
    { seconds: 600 },
  );
  await until(() => calls.length === 1);
  proxy.silence({ all: true });
  await expect(answer).rejects.toThrow(`It at ${proxy.address} does not answer in time.`);
});

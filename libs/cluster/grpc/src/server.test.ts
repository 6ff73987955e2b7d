import { once } from 'node:events';
import { EvaluationServiceDefinition } from '@isoline/contracts';
import { InputError, IsolineError, UnavailableError } from '@isoline/core';
import { GenomeError } from '@isoline/lab';
import { SpecError } from '@isoline/spec';
import { until } from '@isoline/testing';
import { HealthDefinition } from 'nice-grpc-server-health';
import { connect } from './channel';
import { TokenError } from './errors';
import { isLoopback, listen } from './server';

const IDENTITY = { name: 'sim', version: '1', workers: 0, keys: [] };
const resources = [];
afterEach(async () => {
  for (const resource of resources.splice(0).reverse()) await resource.close();
});

async function serve(describe, options = {}) {
  const service = [EvaluationServiceDefinition, { describe, evaluate: jest.fn() }];
  resources.push(await listen({ address: '127.0.0.1:0', ...options }, service));
  return resources.at(-1);
}

function clientOf({ address }, token?, definition = EvaluationServiceDefinition) {
  resources.push(connect(definition, 'The evaluator', { address, token }));
  return resources.at(-1);
}

test('a call needs the token, and a health check does not', async () => {
  const describe = jest.fn().mockResolvedValue(IDENTITY);
  const server = await serve(describe, { token: 'secret' });
  for (const token of [undefined, 'secre', 'secrets'])
    await expect(clientOf(server, token).describe({})).rejects.toThrow(TokenError);
  expect(describe).not.toHaveBeenCalled();
  expect(await clientOf(server, 'secret').describe({})).toEqual(IDENTITY);
  const health = clientOf(server, undefined, HealthDefinition);
  expect(await health.check({ service: '' })).toEqual({ status: 1 });
});

test.each([
  new InputError('Wrong.'),
  new IsolineError('Not now.'),
  new UnavailableError('The store is down.'),
  new GenomeError(2, 'too short.'),
  new SpecError([{ path: ['problem', 0], message: 'Unknown.' }]),
])('$name reaches the caller as it was thrown', async (error) => {
  const client = clientOf(await serve(() => Promise.reject(error)));
  const caught = await client.describe({}).catch((thrown) => thrown);
  expect([caught.constructor, caught.message, { ...caught }]).toEqual([
    error.constructor,
    error.message,
    { ...error },
  ]);
});

test('any other failure is reported on the server, and is no reason to try again', async () => {
  const [bug, onError] = [new RangeError('a bug'), jest.fn()];
  const client = clientOf(await serve(() => Promise.reject(bug), { onError }));
  await expect(client.describe({})).rejects.toMatchObject({
    name: 'IsolineError',
    message: expect.stringMatching(/failed with INTERNAL: a bug$/),
  });
  expect(onError.mock.calls).toEqual([[bug, '/isoline.v1.EvaluationService/Describe', undefined]]);
});

test('a call past its deadline finds the server unavailable', async () => {
  const server = await serve((_, { signal }) => once(signal, 'abort').then(() => IDENTITY));
  await expect(clientOf(server).describe({}, { seconds: 0.05 })).rejects.toMatchObject({
    name: 'UnavailableError',
    message: `The evaluator at ${server.address} does not answer in time.`,
  });
});

test('a server that stops cuts a call that never ends, and later callers find it unavailable', async () => {
  const describe = jest.fn(() => new Promise(() => undefined));
  const server = await serve(describe);
  const endless = clientOf(server)
    .describe({}, { seconds: 3600 })
    .catch((error) => error);
  await until(() => describe.mock.calls.length > 0);
  await server.close();
  await expect(clientOf(server).describe({})).rejects.toThrow(
    `The evaluator at ${server.address} cannot be reached.`,
  );
  expect(await endless).toBeInstanceOf(UnavailableError);
});

test('calls go in turn to every address', async () => {
  const servers = [];
  for (const name of ['a', 'b']) servers.push(await serve(async () => ({ ...IDENTITY, name })));
  const client = clientOf({ address: servers.map(({ address }) => address).join() });
  const names = new Set();
  for (let call = 0; call < 1000 && names.size < 2; call++)
    names.add((await client.describe({})).name);
  expect([...names].sort()).toEqual(['a', 'b']);
});

test('only loopback is served without a token', async () => {
  const loopback = ['localhost', '127.0.0.1', '127.9.9.9', '[::1]'];
  const others = ['0.0.0.0', '[::]', '128.0.0.1', 'localhost.example'];
  expect([...loopback, ...others].filter(isLoopback)).toEqual(loopback);
  await expect(listen({ address: '0.0.0.0:0' })).rejects.toThrow('needs a token');
});

test.each(['localhost', 'localhost:65536', 'unix:/socket', '127.0.0.1:1,'])(
  '%s is no address',
  (address) => expect(() => clientOf({ address })).toThrow('is not HOST:PORT'),
);

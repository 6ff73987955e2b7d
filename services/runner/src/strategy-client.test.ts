import { SelectionServiceDefinition, SelectionStreamServiceDefinition } from '@isoline/contracts';
import { InputError, Population, UnavailableError } from '@isoline/core';
import { bits } from '@isoline/encodings';
import { AnswerWriter, listen, unpackDoubles } from '@isoline/grpc';
import { ENGINE_VERSION } from '@isoline/loop';
import { StrategyClient } from './strategy-client';

const request = { population: new Population(bits(8), 2, 'maximize'), problem: '', genomeBytes: 1 };
let server, client;
afterEach(() => (client.connection.close(), server.close()));

/** Serves whatever `strategy` holds at the time. Gives, for each call, whether each population had genomes. */
async function serve(name, strategy, streams?) {
  const calls = [];
  const service = {
    describe: async () => ({ name, needsGenomes: false, ...strategy }),
    async weigh({ populations }) {
      calls.push(populations.map(({ genomes }) => genomes !== undefined));
      if (strategy.isStrict && !populations[0].genomes) throw new InputError('Refused.');
      if (populations.some(({ merits }) => unpackDoubles(merits)[0] === 13))
        throw new Error('Unlucky.');
      return { ...strategy, weights: populations.map(({ merits }) => ({ values: merits })) };
    },
  };
  server = await listen(
    { address: '127.0.0.1:0' },
    [SelectionServiceDefinition, service],
    streams && [SelectionStreamServiceDefinition, streams],
  );
  client = new StrategyClient(name, { address: server.address });
  return calls;
}

test('runs that ask together share a call, without genomes that are not needed', async () => {
  const calls = await serve('mine', { version: '1' });
  await Promise.all([client.ask(request), client.ask(request)]);
  expect(calls).toEqual([[false, false]]);
});

test.each([
  ['refuses', true],
  ['answers', false],
])(
  'a new version that needs genomes, and %s without them, is asked again with them',
  async (_, isStrict) => {
    const strategy = { version: '1' };
    const calls = await serve('mine', strategy);
    await client.ask(request);
    Object.assign(strategy, { version: '2', needsGenomes: true, isStrict });
    expect((await client.ask(request)).version).toBe('2');
    await client.ask(request);
    expect(calls).toEqual([[false], [false], [true], [true]]);
  },
);

test('any other refusal is passed on', async () => {
  const calls = await serve('mine', { version: '1', isStrict: true });
  await expect(client.ask(request)).rejects.toThrow('Refused.');
  expect(calls).toHaveLength(1);
});

const version = String(ENGINE_VERSION);

function requestWith(merit) {
  const population = new Population(bits(8), 2, 'maximize');
  population.merit[0] = merit;
  return { ...request, population };
}

test.each(['mine', 'rank'])(
  'a population on which %s throws fails alone, though the service has no streams',
  async (name) => {
    await serve(name, { version });
    const answers = [1, 13, 2].map((merit) =>
      client.ask(requestWith(merit)).then(
        ({ result }) => result[0],
        ({ message }) => message,
      ),
    );
    expect(await Promise.all(answers)).toEqual([1, expect.stringContaining('Unlucky.'), 2]);
  },
);

test('a stream is sent only the member that has changed, and a new one the whole population', async () => {
  const sent = [];
  const streams = {
    async *weighChanges(requests) {
      for await (const { populations, keepAs, places, genomes } of requests) {
        sent.push(populations.length > 0 ? `whole as ${keepAs}` : `${places}: ${[...genomes]}`);
        if (sent.length === 5) throw new UnavailableError('It is being replaced.');
        const answers = new AnswerWriter();
        answers.add(() => Float64Array.of(1, 1));
        yield answers.finish(version);
      }
    },
  };
  await serve('extrema', { version }, streams);
  const own = requestWith(0);
  const { bornAt, genomes, rows } = own.population;
  for (const [step, places] of [[], [0], [1], [0, 1], [0], [0]].entries()) {
    for (const place of places) {
      bornAt[place] = step;
      genomes.fromBytes(rows[place], Uint8Array.of(10 * step));
    }
    await client.ask(own).catch(() => undefined);
  }
  expect(sent).toEqual([
    'whole as 0',
    'whole as 1',
    '1: 20',
    'whole as 0',
    'whole as 2',
    'whole as 0',
  ]);
});

test('a built-in strategy of another engine version counts as unavailable', async () => {
  await serve('rank', { version: '0' });
  await expect(client.ask(request)).rejects.toThrow(UnavailableError);
});

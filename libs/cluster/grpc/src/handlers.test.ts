import { Population } from '@isoline/contracts';
import { InputError, RunFailure } from '@isoline/core';
import { BitCandidate, FunctionWorker } from '@isoline/external';
import { seeded } from '@isoline/testing';
import fc from 'fast-check';
import { candidatesToWire, resultsFromWire } from './evaluation-wire';
import { packDoubles, unpackDoubles } from './packing';
import { selectionHandler } from './selection-handler';
import { ServedEvaluator } from './served-evaluator';

const { signal } = new AbortController();
const wireOf = (...genomes) => candidatesToWire(genomes.map((genome) => BitCandidate.of(genome)));
const handlerOf = (fitness) => new ServedEvaluator(() => new FunctionWorker(fitness), 1);

/** Locus i is bit i mod 8 of byte ⌊i / 8⌋. */
const bytesOf = (genome) =>
  genome.match(/.{1,8}/g).map((byte) => parseInt([...byte].reverse().join(''), 2));

const populations = fc.integer({ min: 1, max: 600 }).chain((loci) =>
  fc.array(fc.string({ unit: fc.constantFrom('0', '1'), minLength: loci, maxLength: loci }), {
    minLength: 1,
  }),
);

test('genomes travel eight loci to a byte, and reach the evaluator with their variables', () =>
  fc.assert(
    fc.asyncProperty(populations, async (genomes) => {
      const sent = candidatesToWire(genomes.map((genome, x) => BitCandidate.of(genome, { x })));
      expect([...sent.genomes.data]).toEqual(genomes.flatMap(bytesOf));
      const seen = [];
      const handler = handlerOf(({ genome, bits, variables }) =>
        seen.push([genome, bits.join(''), variables]),
      );
      await handler.answer(sent, signal);
      expect(seen).toEqual(genomes.map((genome, x) => [genome, genome, { x }]));
    }),
    seeded(40),
  ));

test("an evaluation's failure comes back in its place, with its standard error", async () => {
  const handler = handlerOf(({ genome }) => {
    if (genome === '01') throw new Error('two\nlines');
    return Number(genome);
  });
  expect(resultsFromWire(await handler.answer(wireOf('10', '01', '11'), signal), 3)).toEqual([
    10,
    { cause: 'it threw: two lines', stderr: expect.stringContaining('handlers.test.ts') },
    11,
  ]);
});

test('genomes or answers of the wrong length are refused', async () => {
  const sent = wireOf('10', '01');
  for (const genomes of [undefined, { ...sent.genomes, count: 3 }, { ...sent.genomes, loci: 0 }])
    await expect(handlerOf(() => 0).answer({ ...sent, genomes }, signal)).rejects.toThrow(
      RunFailure,
    );
  expect(() => resultsFromWire({ values: [1], failures: {} }, 2)).toThrow('1 values where 2');
});

test('workers that have gone wrong are replaced for the next call', async () => {
  const broken = {
    ask: () => Promise.reject(new RunFailure('out of step')),
    close: jest.fn(async () => undefined),
  };
  const workers = [broken, new FunctionWorker(() => 5)];
  const handler = new ServedEvaluator(() => workers.shift(), 1);
  await expect(handler.answer(wireOf('1'), signal)).rejects.toThrow('out of step');
  expect(broken.close).toHaveBeenCalled();
  expect((await handler.answer(wireOf('1'), signal)).values).toEqual([5]);
});

test('doubles survive at any alignment, and stray bytes make a NaN', () => {
  const doubles = Float64Array.of(0.1, -0, Infinity, 5e-324);
  const shifted = Buffer.concat([Buffer.of(0), packDoubles(doubles)]).subarray(1);
  expect([...unpackDoubles(shifted)]).toEqual([...doubles]);
  expect([...unpackDoubles(shifted.subarray(1))]).toEqual([NaN]);
});

describe('the selection handler', () => {
  const { weigh } = selectionHandler((name) => ({
    name,
    version: '1',
    needsGenomes: true,
    weigh: ({ merit, genomes, rows }) =>
      merit.map((value, member) => value + Number(genomes.toText(rows[member]))),
  }));
  const populationOf = (merits, genomes) => ({
    ...Population.decode(new Uint8Array()),
    merits: packDoubles(Float64Array.from(merits)),
    genomes,
  });

  test('weighs each population by its own merits and genomes', async () => {
    const populations = [
      populationOf([0.5, 0.25], wireOf('10', '01').genomes),
      populationOf([2, 3], wireOf('11', '00').genomes),
    ];
    const { weights } = await weigh({ strategy: 'sum', populations });
    expect(weights.map(({ values }) => [...unpackDoubles(values)])).toEqual([
      [10.5, 1.25],
      [13, 3],
    ]);
  });

  test.each([
    ['no members', [], wireOf('1').genomes],
    ['no genomes', [1], undefined],
    ['too few genomes', [1, 2], wireOf('1').genomes],
  ])('refuses a population with %s', (_, merits, genomes) =>
    expect(
      weigh({ strategy: 'sum', populations: [populationOf(merits, genomes)] }),
    ).rejects.toThrow(InputError),
  );
});

import { widenForWorkers } from './workers';

const problem = { kind: 'function', name: 'f', n: 50 };
const generational = { algorithm: 'ga', scheme: 'generational' };

test.each([
  [{ algorithm: 'random' }, 8, { batch: 8 }],
  [{ algorithm: 'ga' }, 8, { batch: 8 }],
  [{ algorithm: 'ga', population: 6 }, 8, { batch: 4 }],
  [{ algorithm: 'ga', islands: { count: 3 } }, 8, { batch: 3 }],
  [{ ...generational, elites: 2 }, 128, { population: 130 }],
  [{ algorithm: 'de' }, 128, { population: 128 }],
])('%j for %i workers gains %j', (given, workers, gained) =>
  expect(widenForWorkers({ problem, ...given }, workers)).toEqual({
    spec: { problem, ...given, ...gained },
    notice: expect.stringContaining(`to ${Object.values(gained)[0]}`),
  }),
);

test.each([
  [{ algorithm: 'random' }, 1],
  [{ algorithm: 'de', batch: 2 }, 8],
  [{ algorithm: 'random', evaluation: { async: true } }, 8],
  [generational, 8],
])('%j for %i workers stays as it is', (given, workers) =>
  expect(widenForWorkers({ problem, ...given }, workers)).toEqual({ spec: { problem, ...given } }),
);

test.each([
  [{ algorithm: 'random', batch: 2 }, 'batch of 2'],
  [{ ...generational, population: 4 }, 'population of 4'],
])('%j stays as it is, and is said to leave workers idle', (given, words) =>
  expect(widenForWorkers({ problem, ...given }, 8)).toEqual({
    spec: { problem, ...given },
    notice: expect.stringContaining(words),
  }),
);

import type { Listed } from '@isoline/lab';
import { differencesAmong, matches, statusOf } from '.';

const run = (settings: object, more: object = {}) =>
  ({ name: null, status: 'finished', tags: [], profile: { settings }, ...more }) as Listed;

test('a run shows the settings in which the runs differ, and none that they share', () => {
  const ga = { algorithm: 'ga', batch: 1, elites: 0 };
  const runs = [
    run({ ...ga, population: 10 }),
    run({ ...ga, population: 20, 'stop.target': 3 }),
    run({ algorithm: 'scout', batch: 1, population: 1, cache: 5 }),
  ];
  expect(differencesAmong(runs, (path) => path === 'algorithm')).toEqual([
    { population: 10 },
    { population: 20, 'stop.target': 3 },
    { population: 1 },
  ]);
});

test('a sweep passes a filter only if one cell passes all of it', () => {
  const cells = [
    { k: 2, rate: 0.1 },
    { k: 4, rate: 0.2 },
  ];
  const sweep = run({}, { tags: ['a'], profile: { settings: { n: 20 }, sweep: { cells } } });
  const passes = (where: object, tags?: string[]) =>
    matches(sweep, { where: Object.entries(where), tags });
  expect([passes({ n: 20, k: 2, rate: 0.1 }, ['a']), passes({ absent: null })]).toEqual([
    true,
    true,
  ]);
  expect([passes({ k: 2, rate: 0.2 }), passes({ n: 2 }), passes({}, ['a', 'b'])]).not.toContain(
    true,
  );
});

test('a sweep with failed runs is not plainly finished', () => {
  const runs = { all: 8, concluded: 8, failed: 5 };
  expect(statusOf(run({}, { runs }))).toBe('finished (5 of 8 failed)');
});

import { strategies } from '@isoline/selection';
import { amongStrategies, planOf } from './plan';

const plan = (islands: object, keys: object = {}) =>
  planOf(
    {
      problem: { kind: 'onemax', n: 20 },
      population: 22,
      islands: { count: 4, ...islands },
      ...keys,
    },
    {},
    amongStrategies([...strategies.keys()]),
  );
const later = (set: object) => ({ changes: [{ at: 50, set }] });

test.each([
  [{ count: 12 }, {}, 'islands.count is too large: an island needs 2 members'],
  [{ migrants: 5 }, {}, 'islands.migrants is too large: each island takes in 5'],
  [{ migrants: 2, topology: 'full' }, {}, 'takes in 6 and must keep a member of its own'],
  [{}, later({ 'islands.migrants': 5 }), 'on 4 islands, the smallest has 5'],
  [{}, { batch: 5 }, 'batch must be less than the smallest island (5)'],
  [{}, { scheme: 'generational', elites: 5 }, 'elites must be less than the smallest island (5)'],
  [{ selection: [{}] }, { selection: { tournamentSize: 6 } }, /^selection\.tournamentSize must/],
  [{ selection: [{}, { tournamentSize: 6 }] }, {}, 'islands.selection[1].tournamentSize must'],
  [{ selection: [{ strategy: 'extreme' }] }, {}, 'islands.selection[0].strategy must be one of'],
  [{}, { algorithm: 'scout' }, 'algorithm is scout, which cannot have islands'],
  [{}, later({ algorithm: 'random' }), 'algorithm is random, which cannot have islands'],
  [{}, later({ 'islands.count': 2 }), 'islands.count cannot change'],
  [{}, later({ islands: null }), 'this one started with 4'],
  [{ count: 1 }, later({ 'islands.count': 2 }), 'this one started with no islands'],
])('islands %j with %j are refused', (islands, keys, message) =>
  expect(() => plan(islands, keys)).toThrow(message),
);

test.each([
  { kind: 'sphere', n: 4 },
  { kind: 'zdt', function: 1, n: 4 },
])('auto gives islands on %j an algorithm and a population that can have them', (problem) => {
  const keys = { problem, algorithm: 'auto', population: undefined };
  const { setup } = plan({ count: 6, topology: 'full', migrants: 2 }, keys);
  expect(setup.islands).toBe(6);
  expect(setup.population).toBeGreaterThanOrEqual(6 * 20);
});

test("an island takes what its selection leaves out from the run's, but for another strategy's params", () => {
  const selection = { strategy: 'truncation', params: { share: 0.25 }, sampler: 'sus' };
  const [{ settings }] = plan(
    { selection: [{ threshold: 0.5 }, { strategy: 'extrema' }] },
    { selection },
  ).phases;
  expect(settings.islands!.selection).toEqual([
    { ...selection, threshold: 0.5, tournamentSize: 2 },
    { strategy: 'extrema', threshold: 1, sampler: 'sus', tournamentSize: 2 },
  ]);
});

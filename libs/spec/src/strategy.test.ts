import { planOf } from './plan';
import { isRepeatable } from './settings';
import { designOf, planOfCell } from './study';

const problem = { kind: 'onemax', n: 64 };
const plan = (selection, more = {}) => planOf({ problem, selection, seed: 1, ...more });
const paramsIn = ({ phases }) => phases.map(({ settings }) => settings.selection.params);

test('a built-in strategy stores its params with their defaults, and the first five store none', () => {
  expect(paramsIn(plan({ strategy: 'sharing', params: { alpha: 2 } }))).toEqual([
    { radius: 0.1, alpha: 2 },
  ]);
  expect(plan({ strategy: 'rank', params: {} }).phases[0].settings.selection).toStrictEqual({
    strategy: 'rank',
    threshold: 'none',
    sampler: 'roulette',
    tournamentSize: 2,
  });
});

test('params last until a swap to another strategy', () => {
  const changes = [
    { 'selection.params.share': 0.2 },
    { 'selection.strategy': 'truncation', 'crossover.rate': 0 },
    { 'selection.params.power': 2, 'selection.strategy': 'mine.py' },
    { 'selection.strategy': 'rank' },
  ].map((set, index) => ({ at: 200 + index, set }));
  expect(paramsIn(plan({ strategy: 'truncation' }, { changes }))).toEqual([
    { share: 0.5 },
    { share: 0.2 },
    { share: 0.2 },
    { power: 2 },
    undefined,
  ]);
});

test('a sweep varies a param', () => {
  const sweep = { runs: 1, vary: { 'selection.params.neighbours': [3, 5] } };
  const design = designOf({ problem, selection: { strategy: 'novelty' }, sweep });
  expect([0, 1].flatMap((cell) => paramsIn(planOfCell(design, cell)))).toEqual([
    { neighbours: 3 },
    { neighbours: 5 },
  ]);
});

test.each([
  ['truncation', { share: 0 }, {}, 'selection.params.share must be a number above 0'],
  ['truncation', { shar: 0.1 }, {}, 'Did you mean selection.params.share?'],
  [
    'boltzmann',
    { temperature: 'hot' },
    {},
    'selection.params.temperature must be a number above 0',
  ],
  ['rank', { power: 2 }, {}, 'has power, and rank takes none'],
  ['age-fitness', { power: 2 }, {}, 'age-fitness takes none'],
  ['mine.py', { power: Infinity }, {}, 'selection.params.power must be'],
  ['lexicase', {}, { problem: { kind: 'sphere', n: 3 } }, 'this problem has neither'],
  ['lexicase', { samples: 1e5 }, {}, 'samples is 10000000. Its limit is 4000000'],
  ['epsilon-lexicase', {}, { problem: { kind: 'onemax', n: 1e5 } }, 'cases is 10000000'],
  ['sharing', {}, { population: 2001 }, 'its limit is 2000 members'],
  [
    'novelty',
    {},
    { problem: { kind: 'sphere', n: 400 }, population: 1001 },
    'limit is 1000 members',
  ],
])('%s with %j in %j is refused before the run', (strategy, params, more, message) =>
  expect(() => plan({ strategy, params }, more)).toThrow(message),
);

test("a stored run whose service had the name of a later built-in strategy is not taken for that one's", () => {
  const { setup, phases } = plan({ strategy: 'novelty' });
  const { settings } = phases[0];
  const stored = { ...settings, selection: { ...settings.selection, params: undefined } };
  expect([settings, stored].map((own) => isRepeatable(setup, own))).toEqual([true, false]);
});

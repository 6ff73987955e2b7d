import { planOf } from './plan';

const real = { type: 'real', min: 0, max: 1 };
const letter = { type: 'choice', values: ['a', 'b', 'c'] };
const bits = (n: number) => ({ n });
const variables = (declared: object) => ({ variables: declared });

const settingsOf = (problem: object, more: object) =>
  planOf({ problem: { kind: 'function', name: 'f', ...problem }, algorithm: 'auto', ...more })
    .phases[0].settings;

test.each([
  ['gp', 'a small budget', variables({ real, letter }), 200, false],
  ['gp', 'a small budget on bits', bits(50), 100, false],
  ['gp', 'a larger budget under noise', variables({ real }), 300, true],
  ['cma-es', 'a larger budget', variables({ real, letter }), 201, false],
  ['cma-es', 'many variables', variables({ list: { ...real, size: 101 } }), 100, false],
  [
    'cma-es',
    'integers',
    variables({ list: { type: 'integer', min: 0, max: 9, size: 9 } }),
    5000,
    false,
  ],
  ['cma-es', 'choices with few laps', variables({ list: { ...letter, size: 30 } }), 599, false],
  ['cma-es', 'choices under noise', variables({ list: { ...letter, size: 30 } }), 600, true],
  ['p3', 'choices', variables({ list: { ...letter, size: 30 } }), 600, false],
  ['p3', 'bits', bits(2048), 20_480, false],
  ['p3', 'bits with constraints', { ...bits(50), constraints: 1 }, 5000, false],
  ['scout', 'bits with few laps', bits(1000), 5000, false],
  ['scout', 'more bits than p3 takes', bits(2049), 1e6, false],
  ['scout', 'Gray-coded variables', { ...variables({ real }), encoding: 'gray' }, 100, false],
  ['ga', 'bits under noise', bits(50), 5000, true],
  [
    'annealing',
    'a permutation',
    variables({ real, order: { type: 'permutation', size: 5 } }),
    50,
    false,
  ],
])('auto chooses %s for %s', (algorithm, _, problem, evaluations, noisy) => {
  expect(settingsOf(problem, { stop: { evaluations }, noisy })).toMatchObject({ algorithm });
});

test('auto makes the first cooling as long as the budget, unless its length is given', () => {
  const problem = variables({ order: { type: 'permutation', size: 5 } });
  const stop = { evaluations: 70 };
  const annealing = { evaluations: 9 };
  expect(settingsOf(problem, { stop })).toMatchObject({ annealing: stop });
  expect(settingsOf(problem, { stop, annealing })).toMatchObject({ annealing });
});

test('auto gives p3 a batch where the budget says that evaluations are cheap', () => {
  const batchFor = (evaluations: number) => settingsOf(bits(50), { stop: { evaluations } }).batch;
  expect([batchFor(5000), batchFor(50_000)]).toEqual([1, 8]);
});

test('auto takes chebyshev for several objectives, unless a key of the GA is set', () => {
  const problem = { ...bits(50), objectives: { cost: 'minimize', mass: 'minimize' } };
  expect(settingsOf(problem, {}).algorithm).toBe('chebyshev');
  expect(settingsOf(problem, { elites: 1 }).algorithm).toBe('ga');
});

test('auto takes a budget of seconds for a large one', () => {
  expect(settingsOf(variables({ real }), { stop: { seconds: 1 } }).algorithm).toBe('cma-es');
});

test.each([
  ['gp', variables({ order: { type: 'permutation', size: 5 } }), 'cannot search a permutation'],
  ['gp', bits(501), 'at most 500 variables, and there are 501'],
  ['p3', bits(2049), 'at most 2048 bits or variables, and there are 2049'],
  ['p3', variables({ real }), 'searches only bits'],
])('%s refuses %j', (algorithm, problem, complaint) => {
  expect(() => settingsOf(problem, { algorithm, stop: { evaluations: 9 } })).toThrow(complaint);
});

test('auto takes the GA when a key of the GA is set, since any other would ignore it', () => {
  for (const problem of [
    bits(50),
    variables({ real }),
    variables({ tour: { type: 'permutation', size: 5 } }),
  ])
    expect(settingsOf(problem, { selection: { strategy: 'extrema' } })).toMatchObject({
      algorithm: 'ga',
      selection: { strategy: 'extrema' },
    });
});

test('auto gives the GA room for every start point', () => {
  const start = Array.from({ length: 40 }, (_, point) => point.toString(2).padStart(12, '0'));
  const problem = { kind: 'function', name: 'f', n: 12 };
  expect(planOf({ problem, algorithm: 'auto', noisy: true, start }).spec.population).toBe(40);
});

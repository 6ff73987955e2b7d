import { designOf, placeOf, studyOf } from './study';

const problem = { kind: 'nk', n: 20, k: 2 };
const design = (vary: object, rest: object = {}) =>
  designOf({ problem, seed: 1, sweep: { runs: 3, vary }, ...rest });
const seedsOf = (...[own, number]: Parameters<typeof placeOf>): number[] => {
  const { seed, setup } = placeOf(own, number);
  return [seed, setup.problem.seed];
};

test('there is a cell for every combination, and the first factor changes slowest', () => {
  const { cells } = design({ population: [10, 20], size: { s: { 'problem.n': 5 }, l: {} } });
  expect(
    cells.map(({ settings, setup }) => [settings.size, setup.population, setup.problem]),
  ).toMatchObject([
    ['s', 10, { n: 5 }],
    ['l', 10, { n: 20 }],
    ['s', 20, { n: 5 }],
    ['l', 20, { n: 20 }],
  ]);
});

test('the cells of a replicate share a search seed and a landscape seed, whatever the cells are', () => {
  const [two, one] = [design({ population: [10, 20] }), design({})];
  expect([seedsOf(two, 3), seedsOf(two, 4)]).toEqual([seedsOf(one, 2), seedsOf(one, 2)]);
  expect(new Set([1, 2, 3].flatMap((number) => seedsOf(one, number))).size).toBe(6);
});

test("a problem's own seed fixes the landscape for all runs", () => {
  const fixed = design({}, { problem: { ...problem, seed: 9 } });
  expect([1, 2].map((number) => seedsOf(fixed, number)[1])).toEqual([9, 9]);
});

test('a design gives back a study that has the same design', () => {
  const first = design({ elites: [0, 1] }, { seed: undefined });
  expect(designOf(studyOf(first))).toEqual(first);
});

const many = Array.from({ length: 101 }, (_, index) => index + 2);
test.each([
  [{ population: [] }, 'has no values'],
  [{ population: [10, 10] }, 'has the same value twice'],
  [{ population: 10 }, 'must be a list of values'],
  [{ population: [10, 1] }, 'population must be at least 2 for the GA'],
  [{ populaton: [10] }, 'Did you mean population?'],
  [{ seed: [1, 2] }, 'cannot set the seed'],
  [{ 'problem.k': [1, 2], kind: { one: { problem } } }, 'would replace problem.k'],
  [{ population: many, 'problem.n': many }, 'more than 10000 cells'],
])('%j is refused', (vary, message) => expect(() => design(vary)).toThrow(message));

test('more than a million runs are refused', () => {
  const sweep = { runs: 600_000, vary: { elites: [0, 1] } };
  expect(() => design({}, { sweep })).toThrow('the limit is 1000000');
});

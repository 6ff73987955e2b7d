// Small specs that combine the features freely. Most are valid, and the rest must be refused.
import { crc32 } from 'node:zlib';
import { algorithms } from '@isoline/algorithms';
import { strategies } from '@isoline/selection';
import { assign, type Assignments } from '@isoline/spec';
import fc from 'fast-check';

export const BUDGET = 90;

const oneOf = fc.constantFrom;
const between = (min: number, max: number) => fc.integer({ min, max });
/** Values by path, once in so many times. */
const onceIn = (times: number, set: Assignments | fc.Arbitrary<Assignments>) =>
  fc.oneof(
    { weight: times - 1, arbitrary: fc.constant<Assignments>({}) },
    { weight: 1, arbitrary: set instanceof fc.Arbitrary ? set : fc.constant(set) },
  );
const merged = (...sets: fc.Arbitrary<Assignments>[]) =>
  fc
    .tuple(...sets)
    .map((own): Assignments => Object.fromEntries(own.flatMap((set) => Object.entries(set))));

const BUILT_IN = [
  { kind: 'nkp', n: 24, k: 3, p: 0.8 },
  { kind: 'royal-road', blocks: 8, size: 3 },
  { kind: 'circuit', task: 'parity', bits: 3, gates: 6 },
  { kind: 'rastrigin', n: 3 },
  { kind: 'step', n: 3 },
  { kind: 'zdt', function: 3, n: 4 },
  { kind: 'dtlz', function: 2, objectives: 3, n: 5 },
];

const x = { type: 'real', min: -1, max: 1 };
const SPACES = [
  { n: 20 },
  { n: 5 },
  { variables: { x: { ...x, bits: 6 }, y: { ...x, bits: 7 } } },
  { variables: { x: { ...x, size: 3 } } },
  { variables: { tour: { type: 'permutation', size: 6 }, x } },
  {
    variables: {
      rate: { type: 'real', min: 1e-3, max: 1, scale: 'log' },
      share: { ...x, step: 0.25 },
      kernel: { type: 'choice', values: [null, 'rbf', 'poly'] },
      degree: { type: 'integer', min: 2, max: 5, when: { kernel: 'poly' } },
    },
  },
];

/** A score from 0 to 11, so that many points tie. */
const scoreOf = (point: string, column: number): number => crc32(`${column}${point}`) % 12;

/** Named by what they answer: so many objectives, so many constraints, and whether some points fail. */
export const FUNCTIONS = Object.fromEntries(
  ['100', '101', '110', '111', '200', '201', '210', '211'].map((name) => {
    const [objectives, constraints, failures] = [...name].map(Number);
    const evaluate = ({ genome, variables }: { genome?: string; variables?: unknown }) => {
      const point = genome ?? JSON.stringify(variables);
      const [first, second, excess, luck] = [0, 1, 2, 3].map((column) => scoreOf(point, column));
      if (failures && luck < 3) throw new Error('diverged');
      return {
        ...(objectives > 1 ? { objectives: [first, second] } : { fitness: first }),
        ...(constraints && { constraints: [excess - 5] }),
      };
    };
    return [name, evaluate];
  }),
);

const ownProblem = fc
  .tuple(oneOf(...SPACES), oneOf(1, 1, 2), between(0, 1), between(0, 1), fc.boolean())
  .map(([space, objectives, constraints, failures, choice]) => ({
    problem: {
      kind: 'function',
      name: `${objectives}${constraints}${failures}`,
      ...space,
      ...(objectives > 1
        ? { objectives: { a: 'minimize', b: 'maximize' }, ...(choice && { reference: [12, -1] }) }
        : { direction: choice ? 'minimize' : 'maximize' }),
      ...(constraints && { constraints }),
    },
    ...(failures && { 'evaluation.onFailure': 'worst' }),
  }));

const problem = fc.oneof(
  merged(
    fc.record({ problem: oneOf(...BUILT_IN) }),
    onceIn(3, { history: 'summary' }),
    onceIn(8, { helix: true }),
  ),
  merged(
    ownProblem,
    onceIn(4, { 'evaluation.async': true }),
    onceIn(3, fc.record({ noisy: fc.boolean() })),
    onceIn(12, { helix: true }),
  ),
);

/** One case of `gp` can take as long as all the others. */
const quickAlgorithms = [...algorithms.keys()].filter((name) => name !== 'gp');
const algorithm = fc.record({ algorithm: oneOf(...quickAlgorithms) });
const strategy = oneOf(...strategies.keys());
const scheme = oneOf<Assignments[]>(
  { scheme: 'steady-state', replacement: 'worst' },
  { scheme: 'steady-state', replacement: 'oldest' },
  { scheme: 'generational', elites: 1 },
  { scheme: 'paired' },
);
const selection: fc.Arbitrary<Assignments> = fc.oneof(
  { weight: 3, arbitrary: fc.record({ 'selection.strategy': strategy }) },
  oneOf<Assignments[]>(
    { 'selection.strategy': 'truncation', 'selection.params': { share: 0.3 } },
    { 'selection.strategy': 'boltzmann', 'selection.params.halfLife': 20 },
    { 'selection.strategy': 'rank', 'selection.sampler': 'sus', 'selection.threshold': 0.5 },
  ),
);
const batch = fc.record({ batch: between(2, 4) });
const islands = fc.record(
  {
    count: between(2, 3),
    topology: oneOf('ring', 'full'),
    every: between(1, 2),
    selection: fc.array(fc.record({ strategy }), { minLength: 1, maxLength: 2 }),
  },
  { requiredKeys: ['count', 'every'] },
);

/** What a swap, a planned change or a rule sets. */
export const change: fc.Arbitrary<Assignments> = fc.oneof(
  { weight: 4, arbitrary: selection },
  { weight: 3, arbitrary: algorithm },
  { weight: 2, arbitrary: scheme },
  batch,
  oneOf<Assignments[]>(
    { 'crossover.rate': 0.5 },
    { 'islands.every': 1, 'islands.migrants': 2 },
    { 'evaluation.async': true },
    { 'evaluation.async': false },
  ),
);

const condition = fc.oneof(
  { weight: 4, arbitrary: fc.record({ stagnation: between(1, 15) }) },
  { weight: 4, arbitrary: oneOf({ improved: true }, { diversityBelow: 9 }) },
  fc.constant({ helix: 0.01 }),
);
const few = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 1, maxLength: 2 });

const search = fc.oneof(
  merged(onceIn(2, fc.record({ islands })), onceIn(2, scheme), selection),
  algorithm,
);

const specWith = (...sets: fc.Arbitrary<Assignments>[]) =>
  merged(
    ...sets,
    fc.record({ seed: fc.nat(1000), 'stop.evaluations': fc.constant(BUDGET) }),
    fc.record({ population: between(10, 16) }),
    onceIn(3, batch),
    onceIn(3, fc.record({ rules: few(fc.record({ when: condition, set: change })) })),
    onceIn(3, fc.record({ changes: few(fc.record({ at: between(0, BUDGET), set: change })) })),
  ).map((set) => assign({}, set) as Record<string, unknown>);

export const randomSpec = specWith(problem, search);

/** Among all specs, only about one in thirty is of this kind. */
export const asyncIslandsSpec = specWith(
  ownProblem,
  fc.record({ islands, 'evaluation.async': fc.constant(true) }),
  onceIn(3, fc.record({ noisy: fc.boolean() })),
  onceIn(2, scheme),
  selection,
);

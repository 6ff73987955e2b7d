import { InputError } from '@isoline/core';
import { strategies } from '@isoline/selection';
import { PAPER, seeded } from '@isoline/testing';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { assign } from './assign';
import { amongStrategies, planOf } from './plan';
import type { Assignments } from './schema';
import { parseAssignment, SpecSource } from './source';

const PROBLEM = 'problem: { kind: onemax, n: 20 }\n';

const read = async (text: string, set?: Assignments) =>
  new SpecSource('a.yaml', text, set).locating((spec) =>
    planOf(spec, {}, amongStrategies([...strategies.keys()])),
  );

async function faultOf(text: string, set?: Assignments): Promise<string> {
  const error = await read(text, set).catch((error: unknown) => error);
  expect(error).toBeInstanceOf(InputError);
  return (error as Error).message;
}

test.each([
  ['mutation:\n  perbit: 0.1', /^a.yaml:3:3 {2}mutation.perbit .*Did you mean mutation.perBit\?$/],
  ['populaton: 5', /^a.yaml:2:1 {2}populaton .*Did you mean population\?$/],
  [
    'crossover: { how: uniform }',
    /:2:14 .*crossover.how is not a setting. These are: kind, rate.$/,
  ],
  ['strategy: rank', /:2:1 .*Did you mean selection.strategy\?/],
  ['selection.strategy: rank', /:2:1 .*Write it nested/],
  ['selection: { strategy: extreme }', /:2:14 .*"extreme". Did you mean extrema\?/],
  ['scheme: steadystate', /:2:1 .*Did you mean steady-state\?/],
  ['selection: { threshold: 90 }', /threshold must be a number from 0 to 1, or none, and is 90/],
  ['population: 2.5', /population must be a whole number from 1 to 1000000, and is 2.5/],
  [
    'evaluation: { timeout: 3e6 }',
    /timeout must be a number above 0 up to 2000000, and is 3000000/,
  ],
  ['seed: 1e16', /seed must be a whole number from 0 to 9007199254740991, and is/],
  ['stop: { target: .nan }', /stop.target must be a number, and is NaN/],
  ['stop:\n  evaluations: 20,000', /:3:3 .*no separators/],
  ['stop: { evaluations: 20,000 }', /^a.yaml:2:22 {2}.*20,000.*no separators/],
  ['mutation: { perBit: 0,01 }', /^a.yaml:2:21 {2}.*0,01.*decimal point/],
  ['scheme: generational\nelites: 100', /:3:1 {2}elites must be less than the population/],
  ['seed: 1\nseed: 2', /^a.yaml:3:1 .*unique/],
  ['changes: [{ at: 1, set: { 1: a, "1": b } }]', /^a.yaml:2:33 {2}"1" is given twice/],
  ['---\nseed: 1', /^a.yaml:2:1 .*one document/],
  ['seed: *other', /^a.yaml.*alias/],
  ['selection: { params: { __proto__: 1 } }', /:2:24 {2}selection.params.__proto__ has a name/],
  ['__proto__: { seed: 1 }', /:2:1 {2}__proto__ is not a setting/],
  ['changes:\n- { at: 1, set: { mutation.perbit: 1 } }', /:3:19 .*mutation.perBit\?/],
  ['changes:\n- { at: 1, set: { population: 5 } }', /:3:19 {2}population cannot change/],
  ['changes:\n- { at: 1, set: { selection.strategi: null } }', /:3:19 .*selection.strategy\?/],
  ['changes:\n- { at: 1, set: { a..b: 1 } }', /:3:.*"a..b" is not the path/],
  ['changes:\n- { at: 1, set: &a { selection: *a } }', /^a.yaml:3:/],
])('%j is refused, with its place and what to do', async (text, message) => {
  expect(await faultOf(PROBLEM + text)).toMatch(message);
});

test.each([
  ['', /^a.yaml:1:1 {2}problem is missing/],
  ['- 1', /The spec must be a map/],
  ['problem: { kind: onemx, n: 5 }', /:1:12 .*Did you mean onemax\?/],
  ['problem: { kind: nk, n: 5, k: 5 }', /:1:28 {2}problem.k must be less than problem.n/],
  ['problem: { kind: nkp, n: 5, k: 2 }', /problem.p is missing/],
  ['{\n"problem": {"kind": "onemax", "n": 5},\n"sed": 1}', /:3:1 .*Did you mean seed\?/],
])('the whole spec %j is refused', async (text, message) => {
  expect(await faultOf(text)).toMatch(message);
});

test('a fault in --set is blamed on --set, and one in the file on the file', async () => {
  const message = await faultOf(`${PROBLEM}stop: { targt: 1 }`, { 'stop.second': 1 });
  expect(message.split('\n')).toEqual([
    expect.stringMatching(/^a.yaml:2:9 .*stop.target\?/),
    expect.stringMatching(/^--set .*stop.seconds\?/),
  ]);
});

test('--set does not hide a wrong value in the file by writing over it', async () => {
  const message = await faultOf(`${PROBLEM}selection: extrema`, { 'selection.threshold': 0.9 });
  expect(message).toMatch(/selection is "extrema"/);
});

test('taking away a key that is no setting is refused', async () => {
  expect(await faultOf(PROBLEM, { 'stop.targt': null })).toMatch(/^--set .*stop.target\?/);
});

test('--set reads its value as YAML, and null takes a key away', async () => {
  const set = ['stop.evaluations=1e3', 'stop.target=null', 'selection={ strategy: rank }'];
  const { spec } = await read(
    `${PROBLEM}stop: { target: 3 }`,
    Object.fromEntries(set.map(parseAssignment)),
  );
  expect([spec.stop, spec.selection]).toEqual([{ evaluations: 1000 }, { strategy: 'rank' }]);
});

test.each(['seed', '=3', 'seed=', 'seed=[1'])('--set %s is refused', (text) => {
  expect(() => parseAssignment(text)).toThrow(`--set ${text}: `);
});

test.each([
  ['nesting without end', `${PROBLEM}seed: ${'['.repeat(20_000)}`],
  [
    'aliases that multiply',
    Array.from({ length: 30 }, (_, at) =>
      at === 0 ? 'a0: &a0 [1, 1]' : `a${at}: &a${at} [*a${at - 1}, *a${at - 1}]`,
    ).join('\n'),
  ],
])('%s is bad input', async (_, text) => {
  expect(await faultOf(text)).toMatch(/^a.yaml/);
});

describe('whatever is done to a spec, it is read or refused as bad input', () => {
  const spec = { ...PAPER, changes: [{ at: 5, set: { scheme: 'paired' } }], stop: { target: 1 } };

  async function check(text: string): Promise<void> {
    const plan = await read(text).catch((error: unknown) => {
      expect(error).toBeInstanceOf(InputError);
      expect((error as Error).message).toMatch(/^a.yaml/);
    });
    // A run stores its spec as JSON, which must mean the same.
    if (plan) expect(planOf(JSON.parse(JSON.stringify(plan.spec))).phases).toEqual(plan.phases);
  }

  test('in its text', () => {
    const text = stringify(spec);
    const typed = fc.string({ unit: fc.constantFrom(...'\n\t :,-.[]{}&*!|#"~?0ne'), maxLength: 3 });
    return fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(4), typed, (at, dropped, added) =>
        check(text.slice(0, at) + added + text.slice(at + dropped)),
      ),
      seeded(500),
    );
  });

  test('in its values', () => {
    const paths = fc.constantFrom(
      ...['problem', 'problem.kind', 'problem.n', 'population', 'selection', 'selection.threshold'],
      ...['stop', 'stop.seconds', 'changes', 'seed', 'constructor', 'selection.toString'],
    );
    return fc.assert(
      fc.asyncProperty(paths, fc.jsonValue({ maxDepth: 2 }), fc.boolean(), (path, value, later) => {
        const set = { [path]: value };
        return check(JSON.stringify(assign(spec, later ? { changes: [{ at: 1, set }] } : set)));
      }),
      seeded(400),
    );
  });
});

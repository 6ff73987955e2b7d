import { InputError } from '@isoline/core';
import { outcome, type RunEvent } from '@isoline/lab';
import { planOf } from '@isoline/spec';
import { scratch } from '@isoline/testing';
import { embeddedLab } from './embedded';

const lab = embeddedLab(scratch());
afterAll(() => lab.close());

const strategy = (name: string) => ({ 'selection.strategy': name });
const STUCK = { when: { stagnation: 40 }, set: strategy('extrema') };
const IMPROVED = { when: { improved: true }, set: strategy('fitness') };
const base = {
  problem: { kind: 'nkp', n: 40, k: 4, p: 0.9 },
  population: 20,
  selection: { strategy: 'fitness' },
  stop: { evaluations: 2500 },
  seed: 3,
};
const ended = async (started: Promise<{ id: string }>) => outcome(lab, (await started).id);
const finish = (spec: object) => ended(lab.submit({ ...base, ...spec }));
const toAlgorithm = (algorithm: string) => [
  { when: { stagnation: 60 }, set: { algorithm } },
  { when: { improved: true }, set: { algorithm: 'ga' } },
];
/** Too little diversity raises the mutation rate, and enough lowers it. */
const THERMOSTAT = [
  { when: { diversityBelow: 1000 }, set: { 'mutation.perBit': 0.001 } },
  { when: { diversityBelow: 6 }, set: { 'mutation.perBit': 0.2 } },
];

describe('a rule fires', () => {
  test('once after so many evaluations without a new best, and at the next new best', async () => {
    const { id } = await finish({ rules: [STUCK, IMPROVED] });
    const { improvements, changes, firings } = await lab.story(id);
    const expected = improvements.flatMap(({ evaluation }, index) => {
      const next = improvements[index + 1]?.evaluation ?? 2501;
      const both = [
        { at: evaluation + 40, set: STUCK.set, rules: [0] },
        { at: next, set: IMPROVED.set, rules: [1] },
      ];
      return next > evaluation + 40 ? both.filter(({ at }) => at <= 2500) : [];
    });
    expect(expected.length).toBeGreaterThan(4);
    expect([changes, firings]).toEqual([expected, expected.length]);

    const events: RunEvent[] = [];
    for await (const event of lab.watch(id)) if (event.type === 'changed') events.push(event);
    expect(events).toMatchObject(
      expected.map(({ at, set, rules }) => ({
        ...{ evaluation: at, set, rules },
        settings: { selection: { strategy: set['selection.strategy'] } },
      })),
    );
    const [{ at }] = changes;
    expect((await lab.replay(id, { at: at - 1 })).selection.strategy).toBe('fitness');
    expect((await lab.replay(id, { at })).selection).toMatchObject({ sampler: 'roulette' });
  });

  test('at the end of each generation whose diversity crosses its bound', async () => {
    const { id } = await finish({ rules: THERMOSTAT, stop: { generations: 60 } });
    const { samples, changes } = await lab.story(id);
    const rates = samples.map(({ diversity }) => (diversity < 6 ? 0.2 : 0.001));
    expect(changes.length).toBeGreaterThan(3);
    expect(changes.map(({ at, set }) => [at, set['mutation.perBit']])).toEqual(
      samples.flatMap(({ evaluation }, index) =>
        rates[index] === rates[index - 1] ? [] : [[evaluation, rates[index]]],
      ),
    );
  });

  test("at the helix's age, or after its count of generations", async () => {
    const rules = [
      { when: { helix: 0.1 }, set: { 'crossover.rate': 0.5 } },
      { when: { helix: 'old' }, set: strategy('rank') },
    ];
    const { id } = await finish({ rules, mutation: { perBit: 0.05 } });
    const { samples, changes } = await lab.story(id);
    expect(changes.map(({ at }) => at)).toEqual([
      samples.find(({ helixAge }) => helixAge! >= 0.1)!.evaluation,
      20 * (1 + 3 / 0.05),
    ]);
  });

  test('before a swap at the same count, and leaves the keys of swaps as they are', async () => {
    const [{ at }] = (await lab.story((await finish({ rules: [STUCK] })).id)).changes;
    const set = { ...strategy('rank'), 'selection.threshold': 0.5 };
    const { id } = await finish({ rules: [STUCK], changes: [{ at, set }] });
    const [fired, swapped, again] = (await lab.story(id)).changes;
    expect([fired.rules, swapped]).toEqual([[0], { at, set }]);
    expect(again.at).toBeGreaterThan(at + 40);
    expect((await lab.replay(id, { at: again.at - 1 })).selection.strategy).toBe('rank');
    expect((await lab.replay(id, { at: again.at })).selection).toMatchObject({
      strategy: 'extrema',
      threshold: 0.5,
    });
  });

  test('at once, if it is given to a run that is stuck already', async () => {
    const { id, best } = await finish({});
    const at = best!.evaluation + 50;
    const fork = await ended(lab.fork(id, { at }, { rules: [STUCK] }));
    const story = await lab.story(fork.id);
    expect(story.changes[1]).toEqual({ at: at + 1, set: STUCK.set, rules: [0] });
    expect((await ended(lab.submit(story.spec))).digest).toBe(fork.digest);
  });
});

describe.each([
  ['strategies', { rules: [STUCK, IMPROVED] }],
  ['whole generations', { rules: [STUCK, IMPROVED, ...THERMOSTAT], scheme: 'generational' }],
  ['scout', { rules: toAlgorithm('scout'), batch: 3 }],
  ['netcrawler', { rules: toAlgorithm('netcrawler'), changes: [{ at: 777, set: { batch: 4 } }] }],
  ['de', { rules: toAlgorithm('de'), problem: { kind: 'rastrigin', n: 4 } }],
])('rules over %s', (_, spec) => {
  test.each(['full', 'summary'])('give one digest with a %s history', async (history) => {
    const stop = { evaluations: 5000 };
    const { id, digest } = await finish({ ...spec, history, stop });
    const { changes, firings } = await lab.story(id);
    expect(firings).toBeGreaterThan(2);
    expect(await lab.verify(id)).toMatchObject({ ok: true, digest });

    const planned = changes.map(({ at, set }) => ({ at, set }));
    expect((await finish({ ...spec, stop, rules: [], changes: planned })).digest).toBe(digest);
    const { at } = changes.at(-2)!;
    for (const moment of [at - 1, at, at + 1, 4500]) {
      const fork = await ended(lab.fork(id, { at: moment }));
      expect([moment, fork.digest]).toEqual([moment, digest]);
      expect((await lab.story(fork.id)).changes).toEqual(changes);
    }
    expect(await lab.verify('last')).toMatchObject({ ok: true });
    const half = await finish({ ...spec, history, stop: { evaluations: changes[1].at } });
    expect((await ended(lab.resume(half.id, { stop }))).digest).toBe(digest);
  });
});

test('thousands of firings leave a story of bounded size, and a fork past a snapshot is exact', async () => {
  const rules = [
    { when: { diversityBelow: 1000 }, set: { 'mutation.perBit': 0 } },
    { when: { diversityBelow: 1 }, set: { 'mutation.perBit': 0.5 } },
  ];
  const { id, digest } = await finish({ rules, population: 2, stop: { evaluations: 60_000 } });
  const { changes, firings } = await lab.story(id);
  expect(firings).toBeGreaterThan(5000);
  expect(changes.length).toBeLessThanOrEqual(1020);
  expect(new Set(changes.slice(0, 500).map(({ set }) => set['mutation.perBit'])).size).toBe(2);
  expect((await ended(lab.fork(id, { at: 59_001 }))).digest).toBe(digest);
});

test.each([
  [[{ ...STUCK, set: { population: 5 } }], 'rules[0].set.population cannot be set by a rule'],
  [[{ ...STUCK, set: { seed: 5 } }], 'rules[0].set.seed cannot be set by a rule'],
  [[{ ...STUCK, set: { 'stop.target': 1 } }], 'cannot be set by a rule'],
  [[{ ...STUCK, set: {} }], 'rules[0].set is empty'],
  [[{ ...STUCK, set: { 'mutation.perbit': 1 } }], 'Did you mean mutation.perBit?'],
  [[IMPROVED, { ...STUCK, set: { 'mutation.perBit': 2 } }], 'Once rules[1] fires, mutation.perBit'],
  [[{ ...STUCK, set: { algorithm: 'cma' } }], 'Once rules[0] fires, algorithm must be'],
  [[{ ...STUCK, when: {} }], 'must have exactly one of'],
  [[{ ...STUCK, when: { improved: false } }], 'rules[0].when.improved must be true'],
  [
    [
      { ...STUCK, set: { scheme: 'generational' } },
      { ...IMPROVED, set: { elites: 20 } },
    ],
    'elites must be less than the population',
  ],
])('rules that could not be followed are refused: %j', (rules, message) => {
  expect(() => planOf({ ...base, rules })).toThrow(InputError);
  expect(() => planOf({ ...base, rules })).toThrow(message);
});

test('a condition that cannot apply is refused', () => {
  const when = (condition: object) => ({ ...base, rules: [{ ...STUCK, when: condition }] });
  expect(() => planOf({ ...when({ helix: 'old' }), helix: false })).toThrow('helix: true');
  expect(() => planOf({ ...when({ helix: 'old' }), problem: { kind: 'sphere', n: 2 } })).toThrow(
    'needs bit strings',
  );
  expect(() => planOf({ ...when({ diversityBelow: 1 }), algorithm: 'scout' })).toThrow(
    'one individual',
  );
});

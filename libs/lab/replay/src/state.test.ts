import { Status } from '@isoline/contracts';
import { designOf, planOf } from '@isoline/spec';
import { evolve, stateOf } from './state';

const event = ($case: string, value: object, evaluation = 0): never =>
  ({ evaluation, kind: { $case, value } }) as never;

function started(more: object = {}) {
  const { spec, setup, phases } = planOf({ problem: { kind: 'onemax', n: 20 }, seed: 1, ...more });
  const texts = { spec, setup, settings: phases[0].settings };
  const value = Object.entries(texts).map(([key, own]) => [key, JSON.stringify(own)]);
  return event('started', { engineVersion: 1, ...Object.fromEntries(value) });
}
const sweepStarted = (runs: number, vary = {}) =>
  event('sweepStarted', {
    design: JSON.stringify(designOf({ problem: { kind: 'onemax', n: 20 }, sweep: { runs, vary } })),
  });
const became = (status: Status, reason = '', more = {}) =>
  event('transition', { status, reason, request: '', ...more });
const improved = (evaluation: number, fitness: number) =>
  event('improved', { fitness }, evaluation);
const amended = (at: number, set: object, request = '') =>
  event('amended', { set: JSON.stringify(set), request }, at);
const concluded = (number: number, status = Status.FINISHED) =>
  event('concluded', { number, standing: { status } });
const consulted = event('consulted', { role: 'evaluator', name: 'sim', version: 'a' });

const frozen = <Value extends object>(value: Value): Value => {
  for (const own of Object.values(value)) if (own && typeof own === 'object') frozen(own);
  return Object.freeze(value);
};
/** The state is frozen, so a fold that changed it would throw. */
const given = (...events: never[]) => ({
  when: (next: never) => ({
    then: (expected: object) =>
      expect(evolve(frozen(stateOf(events)), next)).toMatchObject(expected),
  }),
});

describe('a history is in format 2', () => {
  const formatOf = (...events: never[]) => stateOf(events).format;
  const program = { kind: 'command', command: ['sim'], n: 4 };

  test.each([
    { algorithm: 'p3' },
    { selection: { strategy: 'truncation' } },
    { selection: { strategy: 'mine.py' } },
    { selection: { strategy: 'mine.mjs', params: { power: 2 } } },
    { rules: [{ when: { improved: true }, set: { batch: 2 } }] },
    { islands: { count: 1, selection: [{ strategy: 'rank' }] } },
  ])('with %j, whether given, planned, swapped or varied', (set) => {
    expect([
      formatOf(started(set)),
      formatOf(started({ changes: [{ at: 500, set }] })),
      formatOf(started(), amended(5, set)),
      formatOf(sweepStarted(1, { arm: { plain: {}, newer: set } })),
    ]).toEqual([2, 2, 2, 2]);
  });

  test.each([{ ids: true }, { each: true }, { files: ['model.py'] }])(
    'where a program has %j',
    (keys) => expect(formatOf(started({ problem: { ...program, ...keys } }))).toBe(2),
  );

  test("where a sweep leaves the sampler of a user's strategy to the default", () => {
    const mine = { 'selection.strategy': 'mine.mjs' };
    const arms = [
      mine,
      { changes: [{ at: 500, set: mine }] },
      { ...mine, 'selection.sampler': 'sus' },
    ];
    const formats = arms.map((arm) => formatOf(sweepStarted(1, { arm: { plain: {}, arm } })));
    expect(formats).toEqual([2, 2, 1]);
  });

  test('only where it uses something that version 0.1.0 lacks', () => {
    const changes = [{ at: 500, set: { 'selection.strategy': 'mine.mjs', algorithm: 'scout' } }];
    expect([
      formatOf(started({ problem: program, changes }), amended(5, { 'selection.params': null })),
      formatOf(sweepStarted(1, { 'selection.strategy': ['rank', 'extrema'] })),
    ]).toEqual([1, 1]);
  });
});

describe('a run', () => {
  const climb = [improved(1, 8), improved(40, 12), improved(90, 15)];

  test('is queued at its start', () => {
    expect(stateOf([started()])).toMatchObject({ kind: 'run', status: Status.QUEUED, format: 1 });
  });

  test('that finishes at its target has hit it at its last improvement', () => {
    given(started({ stop: { target: 15 } }), ...climb)
      .when(became(Status.FINISHED, 'target'))
      .then({ status: Status.FINISHED, reason: 'target', hitAt: 90 });
  });

  test('whose target was set late has hit it at the first improvement that reached it', () => {
    given(started(), ...climb, amended(200, { 'stop.target': 10 }))
      .when(became(Status.FINISHED, 'target'))
      .then({ hitAt: 40 });
  });

  test('counts the optimum as a hit only if it has no target', () => {
    const end = became(Status.FINISHED, 'optimum');
    given(started(), ...climb)
      .when(end)
      .then({ hitAt: 90 });
    given(started({ stop: { target: 99 } }), ...climb)
      .when(end)
      .then({ hitAt: undefined });
  });

  test('has no hit once it is resumed', () => {
    given(started({ stop: { target: 15 } }), ...climb, became(Status.FINISHED, 'target'))
      .when(became(Status.QUEUED))
      .then({ status: Status.QUEUED, reason: '', hitAt: undefined });
  });

  test('takes a swap into its spec, and remembers the command', () => {
    given(started())
      .when(amended(70, { elites: 2 }, 'swap-1'))
      .then({
        spec: { changes: [{ at: 70, set: { elites: 2 } }] },
        commands: [{ id: 'swap-1', at: 70 }],
      });
  });

  test('keeps its workers until it is given others', () => {
    const begun = [started(), became(Status.RUNNING, '', { workers: 8 })];
    given(...begun)
      .when(became(Status.RUNNING))
      .then({ workers: 8 });
    given(...begun)
      .when(became(Status.RUNNING, '', { workers: 2 }))
      .then({ workers: 2 });
  });
});

describe.each([
  ['run', started()],
  ['sweep', sweepStarted(3)],
])('an imported %s', (_, start) => {
  const imported = event('imported', { origin: 'elsewhere' });

  test('is interrupted if it was under way, and trusts no code', () => {
    const state = stateOf([start, became(Status.RUNNING), consulted, imported]);
    expect(state).toMatchObject({ status: Status.INTERRUPTED, isImported: true });
    expect(state.versions).toEqual({});
  });

  test('keeps its failure', () => {
    given(start, became(Status.FAILED, 'why'))
      .when(imported)
      .then({ status: Status.FAILED, reason: 'why' });
  });
});

test('a sweep counts its conclusions in any order, and knows which runs it has skipped', () => {
  given(sweepStarted(9), concluded(4), concluded(2, Status.FAILED))
    .when(concluded(6))
    .then({ runs: { all: 9, concluded: 3, failed: 1 }, highest: 6, skipped: [1, 3, 5] });
});

test('a history must begin with a start', () => {
  expect(() => evolve(undefined, became(Status.RUNNING))).toThrow(RangeError);
});

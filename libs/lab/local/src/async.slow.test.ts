import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { collect, scratch, stopped, until } from '@isoline/testing';
import { embeddedLab } from './embedded';

const REALS = {
  variables: {
    x: { type: 'real', min: -5, max: 5, size: 2 },
    k: { type: 'integer', min: 0, max: 9 },
  },
  direction: 'minimize',
};
const BITS = { n: 40 };
const TWOFOLD = { ...REALS, direction: undefined, objectives: { f: 'minimize', k: 'maximize' } };
const SPACES = {
  ...{ ga: BITS, netcrawler: BITS, scout: BITS, p3: BITS },
  ...{ nsga2: TWOFOLD, chebyshev: TWOFOLD },
  ...{ 'cma-es': REALS, de: REALS, gp: REALS, annealing: REALS, random: REALS },
};

const fitnessOf = ({ bits, variables: { x, k } }) =>
  bits ? bits.reduce((sum, bit) => sum + bit) : (x[0] - 1) ** 2 + x[1] ** 2 + Math.abs(k - 3);
const keyOf = ({ genome, variables }) => genome ?? JSON.stringify(variables);

/** Its calls take from 1 to 23 turns of the event loop, so they overtake each other. */
function labWith(
  workers: number,
  folder = scratch(),
  onCall = (_calls: number): unknown => 0,
  isTwofold = false,
) {
  const [asked, answered] = [[] as string[], [] as string[]];
  const f = async (candidate) => {
    const calls = asked.push(keyOf(candidate));
    await onCall(calls);
    for (let turn = (calls * 7) % 23; turn >= 0; turn--) await setImmediate();
    answered.push(keyOf(candidate));
    const fitness = fitnessOf(candidate);
    return isTwofold ? { objectives: [fitness, candidate.variables.k] } : fitness;
  };
  return { lab: embeddedLab(folder, { functions: { f }, workers }), asked, answered, folder };
}

const specOf = (algorithm: string, evaluations: number, keys = {}, space = SPACES[algorithm]) => ({
  problem: { kind: 'function', name: 'f', ...space },
  algorithm,
  ...(['ga', 'nsga2'].includes(algorithm) && { population: 12 }),
  noisy: false,
  evaluation: { async: true },
  stop: { evaluations },
  seed: 1,
  ...keys,
});

const pointsOf = async (lab, id) => (await collect(lab.evaluations(id))).map(keyOf);
const SOUND = { ok: true, method: 'order' };
const never = new Promise(() => undefined);

describe.each(Object.keys(SPACES))('%s', (algorithm) => {
  const budget = algorithm === 'gp' ? 30 : 80;

  test('bears each answer in the order of arrival, and its search is made again from that order', async () => {
    const { lab, asked, answered } = labWith(
      6,
      scratch(),
      undefined,
      SPACES[algorithm] === TWOFOLD,
    );
    const { id, evaluations } = await stopped(lab, lab.submit(specOf(algorithm, budget)));
    expect([evaluations, asked.length]).toEqual([budget, budget]);
    expect(answered).not.toEqual(asked);
    expect(await pointsOf(lab, id)).toEqual(answered);
    expect(await lab.verify(id)).toMatchObject(SOUND);
    expect(asked).toHaveLength(budget);

    const at = budget / 2;
    const fork = await stopped(lab, lab.fork(id, { at }, { seed: 2 }));
    expect(fork).toMatchObject({ status: 'finished', evaluations: budget });
    expect((await lab.replay(fork.id, { at })).members).toEqual(
      (await lab.replay(id, { at })).members,
    );
    expect(await lab.verify(fork.id)).toMatchObject(SOUND);
  });

  test('has one digest with one worker, whether it runs whole or is resumed', async () => {
    const { lab } = labWith(1, scratch(), undefined, SPACES[algorithm] === TWOFOLD);
    const whole = await stopped(lab, lab.submit(specOf(algorithm, 24)));
    const { id } = await stopped(lab, lab.submit(specOf(algorithm, 15)));
    const resumed = await stopped(lab, lab.resume(id, { 'stop.evaluations': 24 }));
    expect(resumed.digest).toBe(whole.digest);
  });
});

test.each(['ga', 'cma-es'])(
  'a killed run of %s has every answer that had come, and goes on',
  async (algorithm) => {
    const { lab, asked, answered, folder } = labWith(5, scratch(), (calls) => calls > 40 && never);
    const { id } = await lab.submit(specOf(algorithm, 80));
    await until(() => asked.length === 45);
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    await lab.close();
    for (const name of readdirSync(join(copy, 'runs', id)))
      if (name.startsWith('writer.')) rmSync(join(copy, 'runs', id, name));

    const next = labWith(3, copy);
    await stopped(next.lab, next.lab.resume(id));
    expect(next.asked).toHaveLength(40);
    expect(await pointsOf(next.lab, id)).toEqual([...answered, ...next.answered]);
    expect(await next.lab.verify(id)).toMatchObject(SOUND);
  },
);

test.each([
  ['ga', { 'mutation.perBit': 0.3, 'selection.strategy': 'extrema' }],
  ['ga', { algorithm: 'p3' }],
  ['de', { 'de.f': 0.1 }],
  ['de', { algorithm: 'cma-es' }],
])('a swap of %s to %j keeps the points that are pending', async (algorithm, set) => {
  let open = (_?: unknown): void => undefined;
  const gate = new Promise((resolve) => (open = resolve));
  const { lab, asked } = labWith(5, scratch(), (calls) => calls > 30 && gate);
  const started = await lab.submit(specOf(algorithm, 70));
  await until(() => asked.length === 35);
  expect(await lab.swap(started.id, set)).toEqual({ at: 30 });
  open();
  const { id } = await stopped(lab, Promise.resolve(started));
  expect((await pointsOf(lab, id)).sort()).toEqual(asked.toSorted());
  await stopped(lab, lab.resume(id, { 'stop.evaluations': 80 }));
  expect(await lab.verify(id)).toMatchObject(SOUND);
});

test('a run can have start points, and change between batches and asynchrony', async () => {
  const { lab } = labWith(4);
  const changes = [
    { at: 25, set: { 'evaluation.async': false } },
    { at: 52, set: { 'evaluation.async': true } },
  ];
  const start = [{ x: [1, 1], k: 2 }];
  const { id } = await stopped(lab, lab.submit(specOf('cma-es', 70, { changes, start, batch: 4 })));
  expect(await stopped(lab, lab.resume(id, { 'stop.evaluations': 90 }))).toMatchObject({
    evaluations: 90,
  });
  expect(await lab.verify(id)).toMatchObject(SOUND);
});

test.each(['random', 'p3', 'scout'])(
  '%s evaluates each point of a small space once, with more workers than points',
  async (algorithm) => {
    const { lab, asked } = labWith(20);
    const summary = await stopped(lab, lab.submit(specOf(algorithm, 100, {}, { n: 4 })));
    expect(summary).toMatchObject({ stopReason: 'exhausted', evaluations: 16 });
    expect([asked.length, new Set(asked).size]).toEqual([16, 16]);
  },
);

test("a late child's parent is the one that it was made from: netcrawler's are one flip apart", async () => {
  const { lab } = labWith(8);
  const { id } = await stopped(lab, lab.submit(specOf('netcrawler', 200)));
  const [founder, ...steps] = (await lab.lineage(id)).steps;
  expect(founder.change).toBe('founder');
  expect(steps.length).toBeGreaterThan(5);
  for (const step of steps) expect(step).toMatchObject({ distance: 1, change: 'better' });
});

test('a failure stops the run once the other answers are in, and a resume asks for that point again', async () => {
  const { lab, asked, answered } = labWith(4, scratch(), (calls) => {
    if (asked[calls - 1] === asked[19]) throw new Error('diverged');
  });
  const failed = await stopped(lab, lab.submit(specOf('random', 100)));
  expect(failed).toMatchObject({ status: 'failed', evaluations: answered.length, failures: 2 });
  expect(asked).toHaveLength(answered.length + 2);

  await stopped(lab, lab.resume(failed.id, { 'evaluation.onFailure': 'worst' }));
  const errors = (await collect(lab.evaluations(failed.id))).filter(({ error }) => error);
  expect(errors.map(keyOf)).toEqual([asked[19]]);
  expect(await lab.verify(failed.id)).toMatchObject(SOUND);
});

test('a bundle keeps the order of arrival', async () => {
  const [{ lab }, other] = [labWith(4), labWith(1).lab];
  const { id, digest } = await stopped(lab, lab.submit(specOf('de', 50)));
  await other.importBundle(lab.exportBundle(id));
  expect(await other.verify(id)).toMatchObject({ ...SOUND, digest });
});

test('a search goes on from its checkpoint with the points that were pending', async () => {
  // Points of many variables fill a block with their edits in few births.
  const variables = { x: { type: 'real', min: -5, max: 5, size: 40 }, k: REALS.variables.k };
  const { lab } = labWith(16);
  const { id } = await stopped(lab, lab.submit(specOf('random', 2500, {}, { variables })));
  const fork = await stopped(lab, lab.fork(id, { at: 2480 }));
  expect(fork.evaluations).toBe(2500);
  expect(await lab.verify(fork.id)).toMatchObject(SOUND);
});

import { type Lab, outcome } from '@isoline/lab';
import { collect, until } from '@isoline/testing';
import { sameThreadLab } from '../testing/same-thread-lab';

const spec = {
  problem: { kind: 'nk', n: 24, k: 3 },
  population: 10,
  stop: { evaluations: 400 },
  seed: 5,
};
const studyOf = (...strategies: string[]) => ({
  ...spec,
  sweep: { runs: 3, vary: { 'selection.strategy': strategies } },
});
const trialsOf = async (lab: Lab, started: Promise<{ id: string }>) =>
  collect(lab.trials((await outcome(lab, (await started).id)).id));

test('a pause of a sweep returns once its runs in flight have stopped', async () => {
  const lab = sameThreadLab(2);
  const { id } = await lab.sweep({
    ...studyOf('fitness'),
    history: 'full',
    stop: { seconds: 100 },
  });
  const statuses = () =>
    Promise.all([1, 2].map(async (run) => (await lab.summary(`${id}.${run}`)).status));
  await until(async () => (await statuses().catch(() => [])).join() === 'running,running');
  expect(await lab.pause(id)).toMatchObject({ status: 'paused' });
  expect(await statuses()).toEqual(['interrupted', 'interrupted']);
});

test("a sweep's run equals the lone run of its spec, and can be replayed and forked", async () => {
  const lab = sameThreadLab(3);
  const [, , , { id, digest }] = await trialsOf(lab, lab.sweep(studyOf('fitness', 'extrema')));
  const lone = await outcome(lab, (await lab.submit((await lab.story(id)).spec)).id);
  const fork = await outcome(lab, (await lab.fork(id, { at: 123 })).id);
  expect([lone.digest, fork.digest]).toEqual([digest, digest]);
  expect(await lab.replay(id, { at: 77 })).toEqual(await lab.replay(lone.id, { at: 77 }));
});

test('a failed run is counted and kept with its reason, and the others go on', async () => {
  const lab = sameThreadLab(2);
  const trials = await trialsOf(lab, lab.sweep(studyOf('absent', 'rank')));
  expect(await lab.summary('last')).toMatchObject({
    status: 'finished',
    runs: { all: 6, concluded: 6, failed: 3 },
  });
  expect(trials.slice(0, 2)).toMatchObject([
    { status: 'failed', message: expect.stringContaining('strategy absent cannot be used') },
    { status: 'finished', evaluations: 400 },
  ]);
});

describe('replicates', () => {
  const lab = sameThreadLab(2);
  let parent: string;
  beforeAll(async () => {
    parent = (await outcome(lab, (await lab.submit(spec)).id)).id;
  });

  test('share their past, pair their seeds, and give a new stop to both arms', async () => {
    const set = { 'selection.strategy': 'uniform', 'stop.evaluations': 500 };
    const trials = await trialsOf(lab, lab.replicate(parent, { at: 150 }, set, 2));
    expect((await lab.design('last')).cells.map(({ settings }) => settings)).toEqual([
      { arm: 'change', 'selection.strategy': 'uniform' },
      { arm: 'control', 'selection.strategy': 'fitness' },
    ]);
    const [first, , second] = trials.map(({ seed }) => seed);
    expect(trials.map(({ seed }) => seed)).toEqual([first, first, second, second]);
    expect(new Set(trials.map(({ digest }) => digest)).size).toBe(4);
    const { population } = await lab.replay(parent, { at: 150 });
    for (const { id, evaluations } of trials) {
      expect(evaluations).toBe(500);
      expect((await lab.replay(id, { at: 150 })).population).toEqual(population);
    }
    expect(await lab.verify('last')).toMatchObject({ ok: true });
  });

  test('have an arm for each varied value, and one control', async () => {
    const vary = { 'selection.strategy': ['uniform', 'fitness'] };
    const trials = await trialsOf(lab, lab.replicate(parent, { at: 150 }, {}, 1, { vary }));
    expect((await lab.design('last')).cells.map(({ settings }) => settings)).toEqual([
      { arm: 'selection.strategy=uniform', 'selection.strategy': 'uniform' },
      { arm: 'selection.strategy=fitness', 'selection.strategy': 'fitness' },
      { arm: 'control', 'selection.strategy': 'fitness' },
    ]);
    const [uniform, fitness, control] = trials.map(({ digest }) => digest);
    expect([uniform === control, fitness === control]).toEqual([false, true]);
    await expect(
      lab.replicate(parent, { at: 150 }, {}, 1, { vary: { population: [10, 20] } }),
    ).rejects.toThrow('population cannot change');
  });

  test('without a change equal their controls', async () => {
    const [change, control] = await trialsOf(lab, lab.replicate(parent, { at: 150 }, {}, 1));
    expect(change.digest).toBe(control.digest);
  });
});

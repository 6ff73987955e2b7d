import { collect, scratch, stopped } from '@isoline/testing';
import { embeddedLab } from './embedded';

let inFlight = 0;
let maxInFlight = 0;
const functions = {
  disc: ({ variables: { x, y } }) => ({ fitness: x + y, constraints: [x * x + y * y - 0.2] }),
  async slow({ genome }) {
    maxInFlight = Math.max(maxInFlight, ++inFlight);
    await new Promise((resolve) => setImmediate(resolve));
    inFlight--;
    return genome.replaceAll('0', '').length;
  },
};
const lab = embeddedLab(scratch(), { functions, workers: 3 });
afterAll(() => lab.close());

const ISLANDS = { count: 3, every: 2, migrants: 2, selection: [{ strategy: 'extrema' }, {}] };
const BASE = { problem: { kind: 'nkq', n: 40, k: 3, q: 3 }, population: 20, seed: 4 };
const real = { type: 'real', min: -1, max: 1 };
const DISC = { kind: 'function', name: 'disc', variables: { x: real, y: real }, constraints: 1 };

const run = (keys: object, evaluations = 400) =>
  stopped(lab, lab.submit({ ...BASE, islands: ISLANDS, ...keys, stop: { evaluations } }));

describe.each([
  { scheme: 'steady-state', helix: true },
  { scheme: 'steady-state', batch: 3, history: 'summary' },
  { scheme: 'generational', elites: 1, problem: { kind: 'rastrigin', n: 4 } },
  { scheme: 'paired', problem: DISC, noisy: false },
  { replacement: 'worst', problem: { kind: 'zdt', function: 1, n: 5 } },
])('islands with %j', (keys) => {
  test('give one digest when forked or resumed anywhere, and verify', async () => {
    const { id, digest, status } = await run(keys);
    expect(status).toBe('finished');
    expect(await lab.verify(id)).toMatchObject({ ok: true, digest });
    for (const at of [7, 59, 60, 61, 200])
      expect({ at, ...(await stopped(lab, lab.fork(id, { at }))) }).toMatchObject({ at, digest });
    const short = await run(keys, 101);
    const resumed = await stopped(lab, lab.resume(short.id, { 'stop.evaluations': 400 }));
    expect(resumed.digest).toBe(digest);
  });

  test.each([
    { 'islands.selection': [{ strategy: 'rank' }] },
    { 'islands.every': 1, 'islands.migrants': 1, 'islands.topology': 'full' },
    { 'selection.strategy': 'uniform' },
  ])('take %j in a fork as they do in a plan', async (set) => {
    const parent = await run(keys, 150);
    const { digest } = await run({ ...keys, changes: [{ at: 58, set }] }, 150);
    expect(digest).not.toBe(parent.digest);
    expect((await stopped(lab, lab.fork(parent.id, { at: 58 }, set))).digest).toBe(digest);
  });
});

test('islands go on from a snapshot to the same digest', async () => {
  const { id, digest } = await run({ helix: true }, 58_000);
  const { evaluation } = (await collect(lab.watch(id))).find(({ type }) => type === 'snapshot')!;
  const fork = await stopped(lab, lab.fork(id, { at: evaluation + 1 }));
  expect(fork).toMatchObject({ digest, helixAge: (await lab.summary(id)).helixAge });
});

test('one island is a population without islands, under the first selection', async () => {
  const one = await run({ islands: { ...ISLANDS, count: 1 } });
  const none = await run({ islands: undefined, selection: { strategy: 'extrema' } });
  expect(one.digest).toBe(none.digest);
  expect(await lab.replay(one.id)).toEqual(await lab.replay(none.id));
  expect(await lab.lineage(one.id)).toEqual(await lab.lineage(none.id));
});

test('rules change the migration and the strategies, and a fork fires them as its parent did', async () => {
  const rules = [
    { when: { stagnation: 30 }, set: { 'islands.every': 1, 'selection.strategy': 'rank' } },
    { when: { improved: true }, set: { 'islands.every': 5, 'selection.strategy': 'fitness' } },
  ];
  const { id, digest } = await run({ rules });
  expect(digest).not.toBe((await run({})).digest);
  expect(await lab.verify(id)).toMatchObject({ ok: true, method: 'rerun' });
  for (const at of [130, 301])
    expect((await stopped(lab, lab.fork(id, { at }))).digest).toBe(digest);
});

test('a child of every island is evaluated at the same time', async () => {
  const problem = { kind: 'function', name: 'slow', n: 40 };
  const { id } = await run({ problem, noisy: false }, 20);
  maxInFlight = 0;
  await stopped(lab, lab.resume(id, { 'stop.evaluations': 80 }));
  expect(maxInFlight).toBe(3);
});

test("each island's sample is of the members that replay finds there", async () => {
  const { id } = await run({ problem: DISC, noisy: false, population: 9 }, 90);
  const { samples } = await lab.story(id);
  expect(samples.length).toBeGreaterThan(3);
  for (const { generation, islands } of samples) {
    const { population } = await lab.replay(id, { generation });
    expect(population.map(({ island }) => island)).toEqual([0, 0, 0, 1, 1, 1, 2, 2, 2]);
    islands!.forEach(({ best, mean }, island) => {
      const values = population
        .filter((member) => member.island === island && member.feasible)
        .map(({ fitness }) => fitness!);
      const sum = values.reduce((total, value) => total + value, 0);
      expect([best, mean]).toEqual(
        values.length > 0
          ? [Math.max(...values), expect.closeTo(sum / values.length, 12)]
          : [undefined, undefined],
      );
    });
  }
});

test('a lineage changes island only by its migrations, each of which replay shows', async () => {
  const { id } = await run({ problem: { kind: 'onemax', n: 300 } }, 1500);
  const { steps, migrations, counts } = await lab.lineage(id);
  const evaluations = await collect(lab.evaluations(id));
  expect(migrations!.length).toBeGreaterThan(2);
  expect(counts.migrations).toBe(migrations!.length);
  let island = steps[0].island;
  for (const step of steps) {
    expect([step.island, evaluations[step.evaluation - 1].island]).toEqual([island, island]);
    for (const migration of migrations!.filter(({ depth }) => depth === step.depth)) {
      expect(migration).toMatchObject({ from: island, to: (island! + 1) % 3 });
      island = migration.to;
      const replay = await lab.replay(id, { generation: migration.generation });
      expect(replay.evaluations).toBe(migration.evaluation);
      expect(replay.population).toContainEqual(
        expect.objectContaining({ island, bornAt: step.evaluation }),
      );
    }
  }
  const { epochs } = await lab.plateaus(id);
  for (const { escape } of epochs.slice(0, -1))
    expect(escape!.island).toBe(evaluations[escape!.evaluation - 1].island);
});

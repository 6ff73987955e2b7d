import { collect, scratch, stopped } from '@isoline/testing';
import { embeddedLab } from './embedded';

const SPACES = {
  bits: { n: 30 },
  mixed: {
    variables: {
      x: { type: 'real', min: 0, max: 1, size: 4 },
      k: { type: 'integer', min: 0, max: 5 },
      c: { type: 'choice', values: [0, 1, 2], size: 4 },
    },
  },
  permutations: { variables: { x: { type: 'permutation', size: 12 } } },
};

function f({ bits, variables }) {
  const x = bits ? [...bits] : Object.values<number>(variables).flat();
  const weighed = (step: number) => x.reduce((sum, own, at) => sum + own * ((step * at) % 11), 1);
  if (Math.round(weighed(7)) % 13 === 0) return { error: 'diverged' };
  return { objectives: [weighed(2), weighed(5)], constraints: [x[0] - x[1]] };
}

const labWith = (workers = 1) => embeddedLab(scratch(), { functions: { f }, workers });

const specOf = (space: object, keys: object, evaluations: number) => ({
  problem: {
    ...{ kind: 'function', name: 'f', ...space },
    ...{ objectives: { cost: 'minimize', yield: 'maximize' }, constraints: 1, reference: [500, 0] },
  },
  population: 12,
  noisy: false,
  evaluation: { onFailure: 'worst', retries: 0 },
  stop: { evaluations },
  seed: 1,
  ...keys,
});

describe.each(['nsga2', 'chebyshev'])('%s', (algorithm) => {
  test.each(Object.entries(SPACES))(
    'on %s it beats random search, and has one digest on any workers, resumed or forked',
    async (_, space) => {
      const [lab, wide] = [labWith(), labWith(3)];
      const run = (evaluations: number, keys: object = { algorithm, batch: 3 }, own = lab) =>
        stopped(own, own.submit(specOf(space, keys, evaluations)));
      const { id, digest, hypervolume } = await run(300);
      expect(hypervolume).toBeGreaterThan((await run(300, { algorithm: 'random' })).hypervolume!);
      for (const other of [
        await run(300, undefined, wide),
        await stopped(lab, lab.resume((await run(101)).id, { 'stop.evaluations': 300 })),
        await stopped(lab, lab.fork(id, { at: 7 })),
      ])
        expect(other).toMatchObject({ digest, hypervolume });
      expect(await lab.verify(id)).toMatchObject({ ok: true });
      const all = await collect(lab.evaluations(id));
      for (const { bornAt, objectives } of (await lab.replay(id, { at: 205 })).population)
        expect(objectives ?? null).toEqual(all[bornAt - 1].objectives);
      expect((await lab.lineage(id)).steps.length).toBeGreaterThan(2);
    },
  );

  test('it goes on from start points, and makes the births of a summary history again', async () => {
    const lab = labWith();
    const start = [0, 0.5, 1].map((first) => ({ x: [first, 0, 0, 0, 0, 0] }));
    const run = (history: string) =>
      stopped(
        lab,
        lab.submit({
          ...{ problem: { kind: 'zdt', function: 1, n: 6 }, algorithm, population: 10, start },
          ...{ history, stop: { evaluations: 200 }, seed: 1 },
        }),
      );
    const [full, summary] = [await run('full'), await run('summary')];
    expect((await lab.replay(summary.id, { at: 155 })).population).toEqual(
      (await lab.replay(full.id, { at: 155 })).population,
    );
    // The start points are on the true front, and ten random points are far from it.
    const { points } = await lab.front(full.id);
    expect(points.filter(({ evaluation }) => evaluation > 10).length).toBeGreaterThan(20);
  });
});

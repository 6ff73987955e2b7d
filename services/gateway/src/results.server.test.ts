import { InputError } from '@isoline/core';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { Cluster, collect, has, scratch, stopped } from '@isoline/testing';

const spec = {
  ...{ problem: { kind: 'sphere', n: 3 }, algorithm: 'random', batch: 200 },
  ...{ stop: { evaluations: 600 }, seed: 3 },
};

(has('results on a cluster', 'nats-server', 'mongod') ? describe : describe.skip)(
  'results on a cluster',
  () => {
    let cluster, remote;
    beforeAll(async () => {
      cluster = await Cluster.start([]);
      remote = new RemoteLab(cluster.destination);
    }, 180_000);
    afterAll(async () => {
      await remote.close();
      await cluster.stop();
    });

    test('are those of the embedded lab', async () => {
      async function resultsIn(lab) {
        const { id } = await stopped(lab, lab.submit(spec));
        return {
          all: await collect(lab.evaluations(id)),
          sample: await collect(lab.evaluations(id, { sample: 7 })),
          last: await collect(lab.evaluations(id, { from: 598 })),
          importance: await lab.importance(id),
          algorithm: (await lab.replay(id)).algorithm,
        };
      }
      const results = await resultsIn(remote);
      expect([results.all.length, results.sample.length]).toEqual([600, 7]);
      expect(results.last).toEqual(results.all.slice(597));
      expect(results).toEqual(await resultsIn(embeddedLab(scratch())));
    });

    test('have the firings, labels and profiles of the embedded lab', async () => {
      const rules = [
        { when: { stagnation: 30 }, set: { 'selection.strategy': 'extrema' } },
        { when: { improved: true }, set: { 'selection.strategy': 'fitness' } },
      ];
      const problem = { kind: 'nk', n: 30, k: 3 };
      const ruled = { problem, population: 10, rules, stop: { evaluations: 300 }, seed: 1 };
      async function resultsIn(lab) {
        const labels = { name: '$a.b', tags: ['x.y'] };
        const { digest } = await stopped(lab, lab.submit(ruled, {}, labels));
        await expect(lab.submit(ruled, {}, labels)).rejects.toThrow('is taken');
        await lab.label('$A.b', { tags: ['z'], note: 'seen' });
        await stopped(lab, lab.fork('$a.b', { at: 250 }, { batch: 2 }));
        const listed = (await lab.list({ profiles: true })).slice(-2);
        return {
          digest,
          changes: (await lab.story('$a.b')).changes,
          listed: listed.map(({ name, tags, note, profile }) => ({ name, tags, note, profile })),
        };
      }
      const results = await resultsIn(remote);
      expect(results.changes.length).toBeGreaterThan(2);
      expect(results.listed[0]).toMatchObject({ name: '$a.b', tags: ['x.y', 'z'], note: 'seen' });
      expect(results).toEqual(await resultsIn(embeddedLab(scratch())));

      const options = { vary: { 'crossover.rate': [0, 0.5] }, name: 'arms' };
      await stopped(remote, remote.replicate('$a.b', { at: 290 }, {}, 1, options));
      expect(await remote.list({ profiles: true, run: 'arms' })).toMatchObject([
        { runs: { concluded: 3 }, profile: { sweep: { problem } } },
      ]);
    }, 120_000);

    test('of bits have no importance', async () => {
      const bits = { problem: { kind: 'onemax', n: 8 }, stop: { evaluations: 9 } };
      await expect(remote.importance((await remote.submit(bits)).id)).rejects.toThrow(InputError);
    });
  },
);

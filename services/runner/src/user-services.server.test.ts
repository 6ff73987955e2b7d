import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { SelectionServiceDefinition } from '@isoline/contracts';
import { listen } from '@isoline/grpc';
import { serveStrategy } from '@isoline/grpc/user-services';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { strategies } from '@isoline/selection';
import { Cluster, collect, has, pathOf, put, scratch, Terminal, until } from '@isoline/testing';

const base = {
  problem: { kind: 'nkp', n: 60, k: 12, p: 0.99 },
  population: 20,
  scheme: 'generational',
  seed: 5,
};
const endless = { ...base, stop: { evaluations: 1e9 } };
const loopback = { address: '127.0.0.1:0' };
const ranking = (version) => ({
  name: 'ranking',
  version,
  needsGenomes: false,
  weigh: ({ ranks }) => ranks,
});

(has("users' services", 'nats-server', 'mongod') ? describe : describe.skip)(
  "users' services",
  () => {
    let cluster, lab;
    const embedded = embeddedLab(scratch());
    const finish = async (where, spec) => outcome(where, (await where.submit(spec)).id);
    const goesOn = async (id) => {
      const { evaluations } = await lab.summary(id);
      await until(async () => (await lab.summary(id)).evaluations > evaluations + 100);
    };
    const consulted = async (id) =>
      (await collect(lab.watch(id)))
        .filter(({ type }) => type === 'consulted')
        .map(({ name, version }) => `${name} ${version}`);

    beforeAll(async () => {
      cluster = await Cluster.start();
      lab = new RemoteLab(cluster.destination);
    }, 180_000);
    afterAll(async () => {
      await lab.close();
      await cluster.stop();
    });

    test.each(['services', 'inline'])(
      'a live run moves to a TypeScript strategy, and has the digest of its built-in twin (%s)',
      async (placement) => {
        const far = {
          name: 'far',
          version: '7',
          needsGenomes: true,
          weigh: (members) => members.squaredDistancesToCentroid,
        };
        const server = await serveStrategy({ ...loopback, token: 'its-own' }, far);
        const terminal = new Terminal(undefined, {
          ...cluster.terminal.env,
          ISOLINE_SERVICE_TOKEN: 'its-own',
        });
        expect(
          (await cluster.terminal.run('services', 'add', 'far', server.address)).stderr,
        ).toContain('refused the token');
        expect(await terminal.json('services', 'add', 'far', server.address)).toMatchObject({
          role: 'strategy',
          version: '7',
        });
        expect(JSON.stringify(await terminal.json('services', 'ls'))).not.toContain('its-own');

        const { id } = await lab.submit({ ...endless, placement });
        const { at } = await terminal.json('swap', id, '--set', 'selection.strategy=far');
        await goesOn(id);
        const { digest, evaluations } = await lab.pause(id);
        await server.close();
        const set = {
          selection: { strategy: 'extrema', threshold: 'none', sampler: 'roulette' },
        };
        expect(
          (await finish(embedded, { ...base, changes: [{ at, set }], stop: { evaluations } }))
            .digest,
        ).toBe(digest);
        expect(await consulted(id)).toEqual(['far 7']);
        expect(await lab.verify(id)).toMatchObject({ ok: true, method: 'fold' });
      },
    );

    test('every built-in strategy has its embedded digest through the selection service, on bits and on native spaces', async () => {
      const files = { 'f.cnf': Buffer.from('p cnf 4 5\n1 2 0\n-1 3 0\n-3 0\n3 4 0\n-4 0\n') };
      const specs = [...strategies.values()].flatMap(({ name, needsCases }) =>
        [
          base.problem,
          needsCases ? { kind: 'maxsat', file: 'f.cnf' } : { kind: 'sphere', n: 3 },
        ].map((problem) => ({
          ...base,
          problem,
          scheme: 'steady-state',
          selection: { strategy: name, ...(name === 'boltzmann' && { params: { halfLife: 20 } }) },
          stop: { evaluations: 70 },
        })),
      );
      const digestsIn = (where) =>
        Promise.all(
          specs.map(async (spec) => {
            const { status, digest } = await outcome(where, (await where.submit(spec, files)).id);
            return `${spec.selection.strategy} ${status} ${digest}`;
          }),
        );
      const digests = await digestsIn(lab);
      expect(digests).toEqual(await digestsIn(embedded));
      expect(digests.join()).not.toContain('failed');
    });

    test('a Python file that is served has its embedded digest, from the same params, ages and points', async () => {
      const terminal = new Terminal(undefined, { ISOLINE_LISTEN: '127.0.0.1:0' });
      put(
        terminal.folder,
        'mine.py',
        'def weigh(p, pull): return [age + pull * point["x"][0] ** 2 for age, point in zip(p.ages, p.points)]',
      );
      const specOf = (strategy) => ({
        ...base,
        problem: { kind: 'sphere', n: 3 },
        selection: { strategy, params: { pull: 7 } },
        stop: { evaluations: 200 },
      });
      put(terminal.folder, 'spec.json', JSON.stringify(specOf('mine.py')));
      const { digest } = await terminal.json('run', 'spec.json');
      const { child, output } = terminal.start(['serve', 'selection', '--module', 'mine.py']);
      try {
        await until(() => output.stdout.includes('\n'));
        const { address, version } = JSON.parse(output.stdout);
        await lab.addService({ name: 'mine', address });
        const served = await finish(lab, specOf('mine'));
        expect(served).toMatchObject({ status: 'finished', digest });
        expect(await consulted(served.id)).toEqual([`mine ${version}`]);
      } finally {
        child.kill();
      }
    });

    test.each(['services', 'inline'])(
      'islands under built-in and served strategies have the history that they have on one machine (%s)',
      async (placement) => {
        const name = `ranking-${placement}`;
        const server = await serveStrategy(loopback, { ...ranking('1'), name });
        await lab.addService({ name, address: server.address });
        const specWith = (strategy) => ({
          ...{ ...base, scheme: 'steady-state', placement, helix: true },
          problem: { kind: 'royal-road', blocks: 20, size: 2 },
          islands: {
            ...{ count: 3, every: 2 },
            selection: [
              { strategy: 'extrema' },
              { strategy, sampler: 'sus' },
              { strategy: 'lexicase' },
            ],
          },
          stop: { evaluations: 200 },
        });
        const there = await finish(lab, specWith(name));
        await server.close();
        const here = await finish(embedded, specWith('rank'));
        expect(there).toMatchObject({ status: 'finished', digest: here.digest });
        const { population, islands } = await lab.replay(there.id);
        expect(population).toEqual((await embedded.replay(here.id)).population);
        expect(islands.map(({ strategy }) => strategy)).toEqual(['extrema', name, 'lexicase']);
        expect(await lab.lineage(there.id)).toEqual(await embedded.lineage(here.id));
        expect((await lab.story(there.id)).samples).toEqual(
          (await embedded.story(here.id)).samples,
        );
      },
    );

    (has('the Python strategy', 'python-grpc') ? test : test.skip)(
      'the Python example gives the digest of the same strategy in TypeScript',
      async () => {
        const python = spawn(pathOf('python-grpc'), [resolve('examples/services/strategy.py')], {
          env: { ...process.env, ISOLINE_LISTEN: '127.0.0.1:0' },
        });
        const weigh = ({ genomes }) =>
          genomes.map((genome) => 1 / genomes.filter((other) => other === genome).length);
        const twin = await serveStrategy(loopback, {
          name: 'twin',
          version: '1',
          needsGenomes: true,
          weigh,
        });
        try {
          await lab.addService({
            name: 'rarity',
            address: String((await once(python.stdout, 'data'))[0]).trim(),
          });
          await lab.addService({ name: 'twin', address: twin.address });
          const [one, other] = await Promise.all(
            ['rarity', 'twin'].map((strategy) =>
              finish(lab, { ...base, selection: { strategy }, stop: { evaluations: 1000 } }),
            ),
          );
          expect(one).toMatchObject({ status: 'finished', digest: other.digest });
          expect(await consulted(one.id)).toEqual(['rarity 2']);
        } finally {
          python.kill();
          await twin.close();
        }
      },
    );

    test('a strategy that is down makes only its own runs wait, and they say why; a swap or its return frees them', async () => {
      let server = await serveStrategy(loopback, ranking('1'));
      await lab.addService({ name: 'ranking', address: server.address });
      const [swapped, patient, other] = await Promise.all(
        ['ranking', 'ranking', 'rank'].map(
          async (strategy) => (await lab.submit({ ...endless, selection: { strategy } })).id,
        ),
      );
      await goesOn(patient);
      await server.close();

      for (const id of [swapped, patient])
        expect(await until(async () => (await lab.summary(id)).message)).toMatch(
          /strategy ranking at .* cannot be reached/,
        );
      await goesOn(other);
      await lab.swap(swapped, { 'selection.strategy': 'fitness' });
      await goesOn(swapped);
      expect((await lab.summary(swapped)).message).toBeNull();

      server = await serveStrategy(
        { address: server.address },
        { ...ranking('2'), needsGenomes: true },
      );
      await goesOn(patient);
      await Promise.all([swapped, patient, other].map((id) => lab.pause(id)));
      await server.close();
      expect(await consulted(patient)).toEqual(['ranking 1', 'ranking 2']);
    });

    test.each([
      ['the wrong count', [1, 2, 3], 'gave 3 weights where 20 were due'],
      ['NaN', new Array(20).fill(NaN), 'gave NaN'],
      ['a weight that the sampler refuses', new Array(20).fill(-1), 'negative weight'],
    ])(
      'a strategy that answers with %s fails only its own run, resumably, and is named',
      async (_, weights, complaint) => {
        const values = new Uint8Array(Float64Array.from(weights).buffer);
        const server = await listen(loopback, [
          SelectionServiceDefinition,
          {
            describe: async () => ({ name: 'bad', version: '1', needsGenomes: false }),
            weigh: async ({ populations }) => ({
              version: '1',
              weights: populations.map(() => ({ values })),
            }),
          },
        ]);
        await lab.addService({ name: 'bad', address: server.address });
        const specOf = (strategy) => ({
          ...base,
          selection: { strategy, sampler: 'roulette' },
          stop: { evaluations: 500 },
        });
        const [failed, fine] = await Promise.all(
          ['bad', 'rank'].map((strategy) => finish(lab, specOf(strategy))),
        );
        await server.close();
        expect(failed).toMatchObject({
          status: 'failed',
          message: expect.stringMatching(new RegExp(`strategy bad .*${complaint}`)),
        });
        await lab.removeService('bad');
        const resumed = await outcome(
          lab,
          (await lab.resume(failed.id, { 'selection.strategy': 'rank' })).id,
        );
        expect(resumed).toMatchObject({ status: 'finished', digest: fine.digest });
      },
    );

    /** Optimizes a module embedded and through "serve evaluation", and hands both runs to `check`. */
    async function bothWays(source, variables, more, check) {
      const local = new Terminal(undefined, { ISOLINE_LISTEN: '127.0.0.1:0' });
      put(local.folder, 'f.mjs', source);
      const file = put(local.folder, 'v.json', variables);
      const served = local.start(['serve', 'evaluation', '--module', 'f.mjs', '--workers', '2']);
      try {
        const { address } = JSON.parse(await until(() => served.output.stdout));
        expect(await lab.addService({ name: 'sim', address })).toMatchObject({ role: 'evaluator' });
        const words = ['--variables', file, '--minimize', '--seed', '1', ...more.split(' ')];
        const here = await local.json('optimize', '--module', 'f.mjs', ...words);
        const there = await cluster.terminal.json('optimize', '--service', 'sim', ...words);
        expect(there).toMatchObject({
          digest: here.digest,
          best: here.best,
          failures: here.failures,
        });
        await check(there, words);
      } finally {
        served.child.kill();
        await served.ended;
      }
    }
    const variables = { x: { type: 'real', min: 0, max: 10 }, on: { type: 'boolean' } };

    test('"serve evaluation" makes a service of a script, with the digest and the failures that it has embedded', () =>
      bothWays(
        'export default ({ variables: { x, on } }) => { if (x > 8) throw new Error("too far"); return (x - 3) ** 2 + !on; };',
        variables,
        '--evaluations 300 --on-failure worst --algorithm scout --batch 8 --set patches=true',
        async ({ id, failures, problem, best }) => {
          expect(failures).toBeGreaterThan(0);
          expect(
            (await collect(lab.watch(id))).find(({ type }) => type === 'failed'),
          ).toMatchObject({ cause: 'it threw: too far' });
          expect((await lab.evaluate({ problem }, [best.genome])).fitness).toEqual([best.fitness]);
        },
      ));

    test('an asynchronous run goes through a service, and verifies from its order of arrival', () =>
      bothWays(
        'export default async ({ variables: { x } }) => { await new Promise((resolve) => setTimeout(resolve, x > 5 ? 60 : 1)); return x; };',
        variables,
        '--evaluations 4 --algorithm random',
        async (_, words) => {
          const more = ['--service', 'sim', '--async', '--evaluations', '30'];
          const { id, utilization } = await cluster.terminal.json('optimize', ...words, ...more);

          expect(utilization).toBeGreaterThan(0);
          expect(await lab.verify(id)).toMatchObject({ ok: true, method: 'order' });
          expect(await collect(lab.evaluations(id))).toHaveLength(30);
        },
      ));

    test('a native problem with constraints and metrics has the embedded digest, and a second run starts from it', () =>
      bothWays(
        'export default ({ variables: { x, on, order = [] } }) => ({ fitness: x + !on, constraints: [3 - x, (order[0] ?? 0) - 1], metrics: { twice: 2 * x } });',
        { ...variables, order: { type: 'permutation', size: 4, when: { on: true } } },
        '--evaluations 60 --constraints 2',
        async ({ id, best, problem }, words) => {
          expect(best.feasible).toBe(true);
          const evaluations = await collect(lab.evaluations(id));
          expect(evaluations).toHaveLength(60);
          for (const {
            variables: { x },
            constraints,
            metrics,
          } of evaluations)
            expect([constraints[0], metrics]).toEqual([3 - x, { twice: 2 * x }]);
          expect(
            (await lab.evaluate({ problem }, [JSON.stringify(best.variables)])).fitness,
          ).toEqual([best.fitness]);
          const next = await cluster.terminal.json(
            'optimize',
            '--service',
            'sim',
            ...words,
            '--start-from',
            id,
          );
          expect((await collect(lab.evaluations(next.id)))[0].variables).toEqual(best.variables);
        },
      ));
  },
);

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Activity, Commit } from '@isoline/contracts';
import { newId } from '@isoline/history';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { optionsOf } from '@isoline/service-host';
import { Cluster, collect, has, pathOf, put, scratch, Terminal, until } from '@isoline/testing';
import { connect } from '@nats-io/transport-node';
import { MongoClient } from 'mongodb';

const problem = { kind: 'nkp', n: 60, k: 12, p: 0.99 };
const small = { problem, population: 20, seed: 3, stop: { evaluations: 400 } };
const quick = { problem, scheme: 'generational', seed: 3, stop: { evaluations: 3000 } };

(has('a cluster', 'nats-server', 'mongod') ? describe : describe.skip)('a cluster', () => {
  let cluster, remote;
  const embedded = embeddedLab(scratch());
  const finish = async (lab, spec) => outcome(lab, (await lab.submit(spec)).id);

  beforeAll(async () => {
    cluster = await Cluster.start(['--replicas', 'runner=2', '--replicas', 'selection=2']);
    remote = new RemoteLab(cluster.destination);
  }, 180_000);
  afterAll(async () => {
    await remote.close();
    await cluster.stop();
  });

  test.each([
    { selection: { strategy: 'extrema', threshold: 0.9 } },
    { selection: { strategy: 'rank', sampler: 'sus' }, batch: 7, helix: true },
    {
      scheme: 'generational',
      elites: 2,
      crossover: { kind: 'uniform' },
      changes: [{ at: 133, set: { 'selection.strategy': 'extrema' } }],
    },
    {
      scheme: 'paired',
      problem: { kind: 'nk', n: 131, k: 24 },
      selection: { strategy: 'extrema' },
    },
    { algorithm: 'scout', batch: 4 },
    { changes: [{ at: 105, set: { algorithm: 'netcrawler' } }] },
  ])('gives the embedded digest through the services and inline: %j', async (own) => {
    const spec = { ...small, ...own };
    const results = await Promise.all([
      finish(embedded, spec),
      finish(remote, spec),
      finish(remote, { ...spec, placement: 'inline' }),
    ]);
    const [here, ...there] = results.map(({ status, digest, best, helixAge }) => ({
      status,
      digest,
      best,
      helixAge,
    }));
    expect(here.status).toBe('finished');
    expect(there).toEqual([here, here]);
  });

  test('answers each question about a run as an embedded lab does', async () => {
    const answers = async (lab) => {
      const { id } = await finish(lab, quick);
      const fork = await outcome(
        lab,
        (await lab.fork(id, { at: 1234 }, { 'selection.strategy': 'rank' })).id,
      );
      const longer = await outcome(lab, (await lab.resume(id, { 'stop.evaluations': 4000 })).id);
      const { best } = longer;
      return {
        digests: [fork.digest, longer.digest],
        replay: await lab.replay(id, { at: 777 }),
        // Only a cluster knows people.
        story: { ...(await lab.story(id)), owner: null, steering: [] },
        verdict: await lab.verify(id),
        champions: await collect(lab.champions(id)),
        lineage: await lab.lineage(id),
        plateaus: await lab.plateaus(id),
        evaluated: await lab.evaluate(quick, [best.genome]),
        analysis: await lab.analyze({ problem: { kind: 'nk', n: 8, k: 2 }, seed: 1 }),
        improved: (await collect(lab.watch(id)))
          .filter(({ type }) => type === 'improved')
          .map(({ evaluation }) => evaluation),
      };
    };
    expect(await answers(remote)).toEqual(await answers(embedded));
  });

  test('has a sweep give the same runs as an embedded one, and takes its bundle both ways', async () => {
    const local = new Terminal();
    const study = put(local.folder, 'study.json', {
      ...quick,
      sweep: { runs: 6, vary: { 'selection.strategy': ['rank', 'extrema'] } },
    });
    const [here, there] = await Promise.all([
      local.json('sweep', study),
      cluster.terminal.json('sweep', study),
    ]);
    expect(there.cells).toEqual(here.cells);
    const { digest } = await local.json('verify', here.id);
    expect((await remote.verify(there.id)).digest).toBe(digest);

    const copy = await embedded.importBundle(remote.exportBundle(there.id));
    await remote.remove(there.id);
    const back = await remote.importBundle(embedded.exportBundle(copy.id));
    expect(await remote.verify(back.id)).toMatchObject({ ok: true, digest });
  });

  test('keeps the file that came with a spec, and reads no path itself', async () => {
    const { terminal } = cluster;
    const file = put(terminal.folder, 'small.cnf', 'p cnf 3 2\n1 -2 0\n2 3 0\n');
    const spec = { problem: { kind: 'maxsat', file }, seed: 1 };
    expect(await terminal.json('run', put(terminal.folder, 'sat.json', spec))).toMatchObject({
      status: 'finished',
      best: { fitness: 0 },
    });
    await expect(remote.submit(spec)).rejects.toThrow('did not come with the spec');
  });

  test('runs no code and dials no address that a spec names', async () => {
    const mark = join(scratch(), 'ran');
    const module = put(
      scratch(),
      'f.mjs',
      `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(mark)}, ''); export default () => 1;`,
    );
    await expect(
      remote.submit({ problem: { kind: 'command', command: ['touch', mark], n: 4 } }),
    ).rejects.toThrow('runs no code');
    await expect(
      remote.submit({ problem: { kind: 'module', file: module, n: 4 } }),
    ).rejects.toThrow('runs no code');
    await expect(remote.submit({ ...small, selection: { strategy: module } })).rejects.toThrow(
      'runs no code',
    );
    await expect(
      remote.submit({ ...small, selection: { strategy: cluster.ready.addresses.selection[0] } }),
    ).rejects.toThrow('must be one of');
    await expect(
      remote.submit({
        problem: { kind: 'service', name: cluster.ready.addresses.evaluation[0], n: 4 },
      }),
    ).rejects.toThrow('not a registered');
    expect(existsSync(mark)).toBe(false);
  });

  test('says where in the file a spec is wrong', async () => {
    const { status, stderr } = await cluster.terminal.run(
      'run',
      put(scratch(), 'a.yaml', 'problem: { kind: onemax, n: 9 }\nmutation:\n  perbit: 0.1\n'),
    );
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining(
        'a.yaml:3:3  mutation.perbit is not a setting. Did you mean mutation.perBit?',
      ),
    ]);
  });

  test('makes one run of a submission that is repeated, and never brings a removed one back', async () => {
    const id = newId();
    const unseeded = { ...quick, seed: undefined };
    const answers = await Promise.all(
      [1, 2, 3].map(() => remote.submit(unseeded, {}, { id, name: 'once' })),
    );
    expect(new Set(answers.map(({ seed }) => seed)).size).toBe(1);
    await outcome(remote, id);
    expect((await remote.list()).filter((run) => run.id === id)).toHaveLength(1);
    await remote.remove(id);
    await expect(remote.submit(unseeded, {}, { id })).rejects.toThrow('removed');
    expect((await remote.list()).map((run) => run.id)).not.toContain(id);
  });

  test('takes a generational population of 10,000 × 10,000 bits, which no message or document holds', async () => {
    const spec = {
      problem: { kind: 'onemax', n: 10_000 },
      population: 10_000,
      scheme: 'generational',
      selection: { strategy: 'extrema', threshold: 0.9 },
      seed: 1,
      stop: { generations: 2 },
    };
    const [here, there] = [await finish(embedded, spec), await finish(remote, spec)];
    expect(there).toMatchObject({ status: 'finished', digest: here.digest });
    expect((await remote.replay(there.id)).population).toHaveLength(10_000);
  });

  test('stores a snapshot that is larger than a document', async () => {
    const spec = {
      problem: { kind: 'onemax', n: 200_000 },
      population: 800,
      scheme: 'generational',
      crossover: { rate: 0 },
      placement: 'inline',
      seed: 1,
      stop: { evaluations: 60_000 },
    };
    const { id, digest } = await finish(remote, spec);
    expect((await collect(remote.watch(id))).map(({ type }) => type)).toContain('snapshot');
    expect((await outcome(remote, (await remote.fork(id, { at: 59_000 })).id)).digest).toBe(digest);
  });

  test('refuses a steady-state population that is too large to send at each birth, and names the ways out', async () => {
    const spec = {
      problem: { kind: 'onemax', n: 10_000 },
      population: 10_000,
      selection: { strategy: 'extrema' },
    };
    await expect(remote.submit(spec)).rejects.toThrow(/placement: inline.*generational.*batch/);
  });

  test('lets a run finish while a watcher has stopped reading, and then tells the watcher everything', async () => {
    const { id } = await remote.submit({
      ...quick,
      problem: { kind: 'onemax', n: 50_000 },
      placement: 'inline',
      stop: { evaluations: 200_000 },
    });
    const watcher = remote.watch(id);
    await watcher.next();
    await outcome(remote, id);
    expect(await collect(watcher)).toEqual((await collect(remote.watch(id))).slice(1));
  });

  test("publishes a run's commits, and what each service did, on NATS", async () => {
    const nats = await connect(optionsOf({ NATS_URL: cluster.ready.nats }));
    const [id, commits, activities] = [newId(), [], new Map()];
    nats.subscribe(`isoline.runs.${id}`, {
      callback: (_, { data }) => void commits.push(Commit.decode(data)),
    });
    nats.subscribe('isoline.services.>', {
      callback: (_, { subject, data }) => void activities.set(subject, Activity.decode(data)),
    });
    await nats.flush();
    const { digest } = await outcome(
      remote,
      (await remote.submit({ ...quick, seed: 99 }, {}, { id })).id,
    );
    await until(() => commits.at(-1)?.standing.reason === 'evaluations' && activities.size === 3);
    await nats.close();
    expect(commits.map(({ sequence }) => sequence).sort((one, other) => one - other)).toEqual([
      ...commits.keys(),
    ]);
    expect(Buffer.from(commits.at(-1).standing.digest).toString('hex')).toBe(digest);
    expect(activities.get('isoline.services.landscape.generated')).toMatchObject({ part: 'nkp' });
  });

  test('rebuilds its read models from the store with one command', async () => {
    const { id } = await finish(remote, quick);
    const before = [await remote.list(), await remote.story(id)];
    const mongo = new MongoClient(cluster.ready.mongodb);
    await mongo
      .db('isoline')
      .collection('model_points')
      .updateMany({}, { $set: { improvements: [] } });
    await mongo.close();
    expect((await remote.story(id)).improvements).toEqual([]);
    expect(await cluster.terminal.json('rebuild')).toEqual({ runs: before[0].length });
    expect([await remote.list(), await remote.story(id)]).toEqual(before);
  });

  test('serves nobody without the token, and neither do NATS and MongoDB', async () => {
    const stranger = new RemoteLab({ address: cluster.ready.server, token: 'wrong' });
    await expect(stranger.list()).rejects.toThrow('refused the token');
    await stranger.close();
    const bare = (url) => url.replace(/\/\/.*@/, '//');
    await expect(connect(optionsOf({ NATS_URL: bare(cluster.ready.nats) }))).rejects.toThrow(
      /authorization/i,
    );
    const mongo = new MongoClient(bare(cluster.ready.mongodb));
    await expect(mongo.db('isoline').collection('logs').findOne()).rejects.toThrow(
      'requires authentication',
    );
    await mongo.close();
  });

  (has('health and reflection', 'grpcurl') ? test : test.skip)(
    'has health and reflection on every service, for any gRPC client',
    () => {
      const grpcurl = (...words) =>
        execFileSync(pathOf('grpcurl'), ['-plaintext', ...words], {
          encoding: 'utf8',
          stdio: 'pipe',
        });
      for (const [name, [address]] of Object.entries(cluster.ready.addresses)) {
        expect(grpcurl(address, 'grpc.health.v1.Health/Check')).toContain('SERVING');
        if (name !== 'runner')
          expect(grpcurl(address, 'list').toLowerCase()).toContain(
            `isoline.v1.${name === 'gateway' ? 'lab' : name}service`,
          );
      }
      const [selection] = cluster.ready.addresses.selection;
      const describe = [
        '-d',
        '{"strategy": "extrema"}',
        selection,
        'isoline.v1.SelectionService/Describe',
      ];
      expect(
        JSON.parse(grpcurl('-H', `authorization: Bearer ${cluster.ready.token}`, ...describe)),
      ).toMatchObject({ name: 'extrema', needsGenomes: true });
      expect(() => grpcurl(...describe)).toThrow('Unauthenticated');
    },
  );

  test('has logged JSON, and no secret', () => {
    const logs = cluster.logs();
    const { token, nats, mongodb } = cluster.ready;
    for (const secret of [token, new URL(nats).username, new URL(mongodb).password])
      expect(logs).not.toContain(secret);
    const ready = logs.split('\n').filter((line) => line.includes('"Ready"'));
    expect(ready.map((line) => JSON.parse(line).service)).toHaveLength(8);
    expect(logs).not.toContain('"level":"error"');
  });
});

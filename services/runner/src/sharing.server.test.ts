import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { LabServiceDefinition } from '@isoline/contracts';
import { connect, listen } from '@isoline/grpc';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { MAX_CLUSTER_BYTES } from '@isoline/spec';
import { Cluster, collect, has, PAPER, put, scratch, stopped, until } from '@isoline/testing';
import { MongoClient } from 'mongodb';
import { MAX_LAPSES } from './trials';

const PLACES = 3;
const SMALL = { ...PAPER, scheme: 'generational', stop: { evaluations: 300 } };
const ENDLESS = { ...PAPER, stop: { evaluations: 1e12 } };
/** Its first step takes minutes. */
const HEAVY = {
  problem: { kind: 'nk', n: 20_000, k: 499 },
  algorithm: 'scout',
  placement: 'inline',
  seed: 1,
};

(has('a shared cluster', 'nats-server', 'mongod') ? describe : describe.skip)(
  'a shared cluster',
  () => {
    let cluster, lab, gateway, mongo, database;
    const embedded = embeddedLab(scratch());
    const finish = (spec) => stopped(lab, lab.submit(spec));
    const logOf = (id) => database.collection('logs').findOne({ _id: id });
    const untilIs = (id, status) => until(async () => (await lab.summary(id)).status === status);
    const untilBirths = (id) =>
      until(async () => (await lab.summary(id).catch(() => undefined))?.evaluations > 0);
    const start = async (spec) => {
      const { id } = await lab.submit(spec);
      await untilIs(id, 'running');
      return id;
    };
    const timesLogged = (id, message) =>
      cluster
        .logs()
        .split('\n')
        .filter((line) => line.includes(`"run":"${id}"`) && line.includes(message)).length;
    /** It waits for an evaluator that is never there, so it holds a lease and uses no processor. */
    const waitingSpec = (variables = { x: { type: 'real', min: 0, max: 1 } }) => ({
      problem: { kind: 'service', name: 'absent', variables },
      stop: { evaluations: 10 },
    });

    const crashMark = join(scratch(), 'crash');
    /** While the mark is there, it makes each thread fail that has driven a run. */
    const crashing = `const { workerData } = require('node:worker_threads');
      if (workerData?.heartbeat) setInterval(() => {
        if (workerData.heartbeat[1] > 0 && require('node:fs').existsSync(${JSON.stringify(crashMark)}))
          throw new Error('on purpose');
      }, 100);`;

    beforeAll(async () => {
      cluster = await Cluster.start([], {
        ISOLINE_RUNNER_RUNS: String(PLACES),
        ISOLINE_RUNNER_THREADS: '1',
        ISOLINE_SWEEP_RUNS: String(2 * PLACES),
        ISOLINE_QUERY_THREADS: '1',
        ISOLINE_LEASE_SECONDS: '4',
        ISOLINE_LOG_LEVEL: 'debug',
        NODE_OPTIONS: `--require ${put(scratch(), 'crashing.cjs', crashing)}`,
      });
      lab = new RemoteLab(cluster.destination);
      gateway = connect(LabServiceDefinition, 'The gateway', cluster.destination);
      mongo = new MongoClient(cluster.ready.mongodb);
      database = mongo.db('isoline');
      const { address } = await listen({ address: '127.0.0.1:0' }).then(async (server) => {
        await server.close();
        return server;
      });
      await lab.addService({ name: 'absent', address, role: 'evaluator' });
    }, 180_000);
    afterEach(async () => {
      for (const { id } of await lab.list()) await lab.remove(id);
    });
    afterAll(async () => {
      gateway.close();
      await Promise.all([lab.close(), mongo.close()]);
      await cluster.stop();
    });

    test('goes on with the runs beside a heavy step, which keeps its lease and can be paused', async () => {
      const spec = { ...ENDLESS, placement: 'inline' };
      const [beside, heavy] = [await start(spec), await start(HEAVY)];
      const { epoch, leasedUntil } = await logOf(heavy);
      await until(async () => (await logOf(heavy)).leasedUntil - leasedUntil > 1500);
      const { evaluations } = await lab.summary(beside);
      await until(async () => (await lab.summary(beside)).evaluations > evaluations);
      await lab.pause(beside);

      const { digest } = await stopped(embedded, embedded.submit(SMALL));
      expect(await finish({ ...SMALL, placement: 'inline' })).toMatchObject({ digest });
      expect(await logOf(heavy)).toMatchObject({ epoch });
      expect(await lab.pause(heavy)).toMatchObject({ status: 'paused', message: null });
    });

    test('says what a queued run waits for, and gives it the place of a heavy run that is removed', async () => {
      const heavy = await start(HEAVY);
      for (let place = 1; place < PLACES; place++) await start(ENDLESS);
      const { id } = await lab.submit(SMALL);
      const message =
        'Waits for a runner with room: 1 at the limit of runs, 0 at the limit of memory.';
      await until(async () => (await lab.summary(id)).message === message);
      expect((await lab.list()).at(-1)).toMatchObject({ id, status: 'queued', message });
      await lab.remove(heavy);
      expect(await outcome(lab, id)).toMatchObject({ status: 'finished', message: null });
    });

    test('parks a run with which each runner dies, and not the run beside it', async () => {
      const beside = await start(waitingSpec());
      const { id } = await lab.submit(HEAVY);
      for (let deaths = 0; ; deaths++) {
        await until(() => timesLogged(id, 'Took a run up') > deaths);
        if ((await logOf(id)).lapses >= MAX_LAPSES || timesLogged(id, 'parked') > 0) break;
        await cluster.kill('runner');
      }
      expect(await outcome(lab, id)).toMatchObject({
        status: 'paused',
        message: expect.stringContaining('5 runners in a row died'),
      });
      await untilIs(beside, 'running');
      expect(timesLogged(beside, 'parked')).toBe(0);
    });

    test('parks a run that crashes a thread of its own, and lets it be resumed', async () => {
      const id = await start(waitingSpec());
      writeFileSync(crashMark, '');
      const { status, message } = await outcome(lab, id).finally(() => rmSync(crashMark));
      expect([status, message]).toEqual(['paused', expect.stringMatching(/parked.*on purpose/)]);
      await lab.resume(id);
      await untilIs(id, 'running');
    });

    test('fails a run that cannot be restored, with the reason, and removes it', async () => {
      const commits = database.collection('commits');
      const ids = [await start(ENDLESS), await start(ENDLESS)];
      await Promise.all(ids.map(untilBirths));
      await Promise.all(ids.map((id) => lab.pause(id)));
      // Both are queued, and then damaged, while the runner cannot take them.
      const [runner] = cluster.ready.pids.runner;
      process.kill(runner, 'SIGSTOP');
      await Promise.all(ids.map((id) => lab.resume(id))).finally(async () => {
        await lab.list();
        const garbage = Buffer.from([0xff, 0xff, 0xff]);
        await commits.updateMany({ run: ids[0] }, { $set: { payload: garbage } });
        await commits.updateMany({ run: ids[1] }, { $set: { head: garbage } });
        process.kill(runner, 'SIGCONT');
      });
      const failed = { status: 'failed', message: expect.stringContaining('is damaged at commit') };
      expect(await outcome(lab, ids[0])).toMatchObject(failed);
      await until(async () => !(await logOf(ids[1])).isUnsettled);
      expect(await lab.list()).toMatchObject([failed, failed]);
      expect([await lab.remove('last'), await lab.remove('last')]).toEqual(
        ids.toReversed().map((id) => ({ id })),
      );
    });

    test.each(['_bsontype', 'a\0b', '$ref', 'a.b'])(
      'lists a run with a variable %j',
      async (name) => {
        const { id, problem } = await lab.submit(
          waitingSpec({ [name]: { type: 'real', min: 0, max: 1 } }),
        );
        expect(Object.keys(problem.variables)).toEqual([name]);
        expect(await lab.list()).toMatchObject([{ id, problem }]);
      },
    );

    test('starts runs during a long analysis, and ends the analysis when its caller goes', async () => {
      const leaving = new AbortController();
      const spec = JSON.stringify({ problem: { kind: 'nk', n: 20_000, k: 40 }, seed: 1 });
      const long = gateway
        .analyze({ spec, files: {}, options: '' }, { signal: leaving.signal, seconds: 600 })
        .catch(({ name }) => name);
      expect(await finish(SMALL)).toMatchObject({ status: 'finished' });
      leaving.abort();
      expect(await long).toBe('AbortError');
      // There is one thread, so this is answered only if the other has ended.
      const short = { problem: { kind: 'nk', n: 8, k: 2 }, seed: 1 };
      expect(await lab.analyze(short)).toEqual(await embedded.analyze(short));
    });

    test('ends a query of a history when its caller goes, and answers other calls meanwhile', async () => {
      const { id } = await finish({
        ...SMALL,
        placement: 'inline',
        stop: { evaluations: 200_000 },
      });
      const unread = lab.evaluations(id);
      await unread.next();
      expect(await lab.list()).toHaveLength(1);
      const lineage = lab.lineage(id);
      await unread.return();
      expect(await lineage).toEqual(await lab.lineage(id));
      await expect(lab.replay(id, { at: 1e9 })).rejects.toMatchObject({ name: 'InputError' });
    });

    test('refuses a data file past its limit, packed or not', async () => {
      const spec = { problem: { kind: 'maxsat', file: 'f.cnf' } };
      const data = Buffer.alloc(MAX_CLUSTER_BYTES + 1, 'c\n');
      await expect(lab.submit(spec, { 'f.cnf': data })).rejects.toThrow('limit on a cluster');
      await expect(lab.submit(spec, { 'f.cnf': gzipSync(data, { level: 1 }) })).rejects.toThrow(
        `unpacks to more than the limit of ${MAX_CLUSTER_BYTES >> 20} MiB`,
      );
    });

    test('has a sweep that fills the runner give way to a run and to another sweep, and pauses its runs with it', async () => {
      const sweep = await lab.sweep({ ...ENDLESS, sweep: { runs: 100 } });
      const members = Array.from({ length: 2 * PLACES }, (_, run) => `${sweep.id}.${run + 1}`);
      const summaries = () => Promise.all(members.map((id) => lab.summary(id)));
      const running = async () =>
        (await summaries().catch(() => [])).filter(({ status }) => status === 'running').length;
      await until(async () => (await running()) === PLACES);
      expect((await lab.design(sweep.id)).cells[0].setup.placement).toBe('inline');

      expect(await finish(SMALL)).toMatchObject({ status: 'finished' });
      const other = await stopped(lab, lab.sweep({ ...SMALL, sweep: { runs: 3 } }));
      expect(await collect(lab.trials(other.id))).toHaveLength(3);

      await lab.pause(sweep.id);
      expect((await summaries()).map(({ status }) => status)).toEqual(members.map(() => 'paused'));
      await lab.resume(sweep.id);
      await until(async () => (await running()) === PLACES);
    });
  },
);

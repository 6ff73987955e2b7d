import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import {
  Cluster,
  collect,
  has,
  put,
  scratch,
  startNatsCluster,
  startProxy,
  streamOf,
  Terminal,
  until,
} from '@isoline/testing';

const steady = {
  problem: { kind: 'nkp', n: 60, k: 12, p: 0.9 },
  population: 20,
  scheme: 'steady-state',
  selection: { strategy: 'extrema' },
  placement: 'services',
  seed: 3,
};

/** Each evaluation notes its genome, and lasts until there is a file with the number of that line. */
const GATED = `
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
export default async ({ genome, bits }) => {
  appendFileSync('begun', genome + '\\n');
  const line = readFileSync('begun', 'utf8').split('\\n').lastIndexOf(genome);
  while (!existsSync(String(line)) && !existsSync('all')) await setTimeout(25);
  return bits.reduce((sum, bit) => sum + bit);
};`;

(has('sick processes', 'nats-server', 'mongod') ? describe : describe.skip)(
  'a cluster on three NATS nodes',
  () => {
    let nodes, cluster, lab;
    const embedded = embeddedLab(scratch());
    const finish = async (where, spec) => outcome(where, (await where.submit(spec)).id);
    const firstEvent = async (id, isWanted) => {
      for await (const event of lab.watch(id)) if (isWanted(event)) return event;
    };
    const goesOn = async (id) => {
      const { evaluations } = await lab.summary(id);
      await until(async () => (await lab.summary(id)).evaluations > evaluations + 50);
    };

    beforeAll(async () => {
      nodes = await startNatsCluster();
      const nats = nodes.map(({ address }) => `nats://${address}`).join();
      const replicas = ['--replicas', 'evaluation=2', '--replicas', 'selection=2'];
      cluster = await Cluster.start(['--nats', nats, ...replicas]);
      lab = new RemoteLab(cluster.destination);
    }, 180_000);
    afterAll(async () => {
      await lab.close();
      await cluster.stop();
      await Promise.all(nodes.map((node) => node.stop()));
    });

    test('runs leave a frozen evaluation and a frozen selection replica, say so, and keep their digest', async () => {
      const endless = { ...steady, stop: { evaluations: 1e9 } };
      const ids = [(await lab.submit(endless)).id, (await lab.submit(endless)).id];
      await Promise.all(ids.map(goesOn));
      for (const service of ['evaluation', 'selection']) {
        const [[pid], [address]] = [cluster.ready.pids[service], cluster.ready.addresses[service]];
        process.kill(pid, 'SIGSTOP');
        try {
          const said = `The ${service} service at ${address} does not answer.`;
          // Each of the two has its own replica.
          await Promise.any(
            ids.map((id) => firstEvent(id, ({ reason }) => reason?.startsWith(said))),
          );
          await Promise.all(ids.map(goesOn));
        } finally {
          process.kill(pid, 'SIGCONT');
        }
      }
      for (const { digest, evaluations } of await Promise.all(ids.map((id) => lab.pause(id))))
        expect((await finish(embedded, { ...steady, stop: { evaluations } })).digest).toBe(digest);
    }, 240_000);

    test('a client whose connection goes silent finishes its export and its verification on another', async () => {
      const spec = { problem: { kind: 'onemax', n: 400 }, placement: 'inline', seed: 1 };
      const { id } = await finish(lab, { ...spec, stop: { evaluations: 100_000, target: 1000 } });
      const whole = Buffer.concat(await collect(lab.exportBundle(id)));
      // More than can be on its way when the connection goes silent.
      expect(whole.length).toBeGreaterThan(500_000);
      const proxy = await startProxy(cluster.ready.server);
      const far = new RemoteLab({
        ...cluster.destination,
        address: proxy.address,
        silenceSeconds: 1,
      });
      try {
        const parts = far.exportBundle(id);
        const { value: first } = await parts.next();
        proxy.silence();
        const [rest, verdict] = await Promise.all([collect(parts), far.verify(id)]);
        expect(Buffer.concat([first, ...rest]).equals(whole)).toBe(true);
        expect(verdict.ok).toBe(true);
      } finally {
        await far.close();
        proxy.close();
      }
    }, 120_000);

    test('long evaluations are kept one by one, and none is begun twice when the runner and the evaluator are replaced', async () => {
      const here = new Terminal(undefined, { ISOLINE_LISTEN: '127.0.0.1:0' });
      put(here.folder, 'f.mjs', GATED);
      const log = join(here.folder, 'begun');
      const begun = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
      const evaluators = [];
      const serve = async () => {
        const served = here.start(['serve', 'evaluation', '--module', 'f.mjs', '--workers', '2']);
        evaluators.push(served);
        const { address } = JSON.parse(await until(() => served.output.stdout));
        await lab.addService({ name: 'slow', address });
        return served;
      };
      const search = { population: 6, scheme: 'generational', seed: 1, stop: { evaluations: 6 } };
      try {
        const old = await serve();
        const problem = { kind: 'service', name: 'slow', n: 64 };
        const { id } = await lab.submit({ ...search, problem, noisy: false });
        const answers = async (count) => {
          await firstEvent(id, ({ type }) => type === 'answered' && --count === 0);
        };
        await until(() => begun().length === 2);
        put(here.folder, '0', '');
        await answers(1);
        await until(() => begun().length === 3);

        await cluster.kill('runner', 0, 'SIGTERM');
        put(here.folder, '1', '');
        await answers(2);
        await until(() => begun().length === 4);

        await serve();
        old.child.kill('SIGTERM');
        put(here.folder, '2', '');
        await until(() => begun().length === 5);
        expect(old.child.exitCode).toBeNull();
        put(here.folder, 'all', '');
        expect((await old.ended).status).toBe(0);

        const { digest } = await outcome(lab, id);
        expect([begun().length, new Set(begun()).size]).toEqual([6, 6]);
        const twin = await finish(embedded, { ...search, problem: { kind: 'onemax', n: 64 } });
        expect(digest).toBe(twin.digest);
      } finally {
        for (const { child } of evaluators) child.kill('SIGKILL');
      }
    }, 240_000);

    test('the streams have three copies, and new runs start while the queue’s leader is frozen, or dead', async () => {
      for (const name of ['ISOLINE_EVENTS', 'ISOLINE_WORK'])
        expect((await streamOf(nodes, name)).replicas).toBe(3);
      const short = { ...steady, stop: { evaluations: 50 } };
      const { leader } = await streamOf(nodes, 'ISOLINE_WORK');
      process.kill(leader.pid, 'SIGSTOP');
      expect((await finish(lab, short)).status).toBe('finished');
      process.kill(leader.pid, 'SIGCONT');
      await (await streamOf(nodes, 'ISOLINE_WORK')).leader.stop();
      expect((await finish(lab, short)).status).toBe('finished');
    }, 240_000);
  },
);

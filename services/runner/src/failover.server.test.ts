import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { Cluster, has, PAPER, ReplicaSet, scratch, stopped, until } from '@isoline/testing';

(has("a replica set's failover", 'nats-server', 'mongod') ? describe : describe.skip)(
  'a cluster on a replica set',
  () => {
    let set, cluster, lab;
    beforeAll(async () => {
      set = await ReplicaSet.start({ electionTimeoutMillis: 2000, heartbeatIntervalMillis: 500 });
      cluster = await Cluster.start(['--mongodb', set.url], { ISOLINE_LEASE_SECONDS: '3' });
      lab = new RemoteLab(cluster.destination);
    }, 180_000);
    afterAll(async () => {
      await lab?.close();
      await cluster?.stop();
      await set.stop();
    });

    test('loses no acknowledged write and changes no digest when the primary is killed', async () => {
      const { id } = await lab.submit({ ...PAPER, stop: { evaluations: 1e9 } });
      await until(async () => (await lab.summary(id)).evaluations > 0);
      const swap = async (rate) => {
        const set = { 'mutation.perBit': rate };
        return { ...(await lab.swap(id, set)), set };
      };
      const primary = await set.primary();
      const changes = [await swap(0.02)];
      await primary.stop();
      const [change, later] = await Promise.all([
        swap(0.03),
        lab.submit({ ...PAPER, stop: { evaluations: 150 } }),
      ]);
      changes.push(change);
      await until(async () => (await lab.summary(id)).evaluations > change.at);

      const { evaluations, digest } = await lab.pause(id);
      expect((await lab.story(id)).changes).toEqual(changes);
      const embedded = embeddedLab(scratch());
      const planned = embedded.submit({ ...PAPER, changes, stop: { evaluations } });
      expect(await stopped(embedded, planned)).toMatchObject({ digest });
      expect(await outcome(lab, later.id)).toMatchObject({ status: 'finished' });
      expect(await lab.list()).toHaveLength(2);
    }, 300_000);
  },
);

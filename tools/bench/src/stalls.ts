import { setTimeout } from 'node:timers/promises';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { Cluster, startNatsCluster, startProxy, streamOf, until } from '@isoline/testing';
import { clearScratch, SCRATCH } from './command';
import { against, printTable } from './report';
import { specOf } from './workloads';

const ROUNDS = 3;

const specWith = (seed: number, births: number) => ({
  ...specOf('W4', seed, births),
  placement: 'services',
});

async function seconds(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

async function worst(measure: () => Promise<number>): Promise<number> {
  const times = [];
  while (times.length < ROUNDS) times.push(await measure());
  return Math.max(...times);
}

async function whileFrozen(pid: number, measure: () => Promise<number>): Promise<number> {
  process.kill(pid, 'SIGSTOP');
  return measure().finally(() => process.kill(pid, 'SIGCONT'));
}

/** From the freeze until each of eight runs shows births that it made since. */
async function frozenReplica(lab: RemoteLab, pid: number): Promise<number> {
  const started = await Promise.all(
    Array.from({ length: 8 }, (_, seed) => lab.submit(specWith(seed, 1e9))),
  );
  await setTimeout(3000);
  const goesOn = async ({ id }: { id: string }): Promise<void> => {
    // By now a run has committed what it had made before the freeze.
    await setTimeout(2000);
    const { evaluations } = await lab.summary(id);
    await until(async () => (await lab.summary(id)).evaluations > evaluations);
  };
  const stall = await whileFrozen(pid, () => seconds(() => Promise.all(started.map(goesOn))));
  await Promise.all(started.map(({ id }) => lab.remove(id)));
  return stall;
}

/** How long the next call takes. */
async function silentConnection({ destination }: Cluster): Promise<number> {
  const proxy = await startProxy(destination.address);
  const lab = new RemoteLab({ ...destination, address: proxy.address });
  await lab.services();
  proxy.silence();
  const stall = await seconds(() => lab.services());
  await lab.close();
  proxy.close();
  return stall;
}

export async function stalls(): Promise<void> {
  clearScratch();
  const nodes = await startNatsCluster();
  const nats = nodes.map(({ address }) => `nats://${address}`).join();
  const words = ['--nats', nats, '--replicas', 'evaluation=2', '--replicas', 'selection=2'];
  const cluster = await Cluster.start(words, {}, SCRATCH);
  const lab = new RemoteLab(cluster.destination);
  const newRun = () => seconds(async () => outcome(lab, (await lab.submit(specWith(1, 1))).id));
  const leader = async () => (await streamOf(nodes, 'ISOLINE_WORK')).leader;
  try {
    const rows = [];
    await newRun();
    for (const service of ['evaluation', 'selection']) {
      const stall = await worst(() => frozenReplica(lab, cluster.ready.pids[service][0]));
      rows.push([
        `One of two ${service} replicas is frozen`,
        ...against(stall, 'at most', 10, ' s'),
      ]);
    }
    const silent = await worst(() => silentConnection(cluster));
    rows.push(['A client’s connection goes silent', ...against(silent, 'at most', 20, ' s')]);
    const frozen = await worst(async () => whileFrozen((await leader()).pid, newRun));
    rows.push([
      'A new run, once the queue’s leader among three NATS nodes is frozen',
      `${frozen.toFixed(2)} s`,
      '',
    ]);
    await (await leader()).stop();
    rows.push(['The same, once it is killed (one trial)', `${(await newRun()).toFixed(2)} s`, '']);
    printTable(`The worst stall in ${ROUNDS} trials`, ['', 'Stall', 'Goal'], rows);
  } finally {
    await lab.close();
    await cluster.stop();
    await Promise.all(nodes.map((node) => node.stop()));
  }
}

import { setTimeout } from 'node:timers/promises';
import { RemoteLab } from '@isoline/lab-client';
import { Cluster, ReplicaSet, until } from '@isoline/testing';
import { clearScratch, SCRATCH } from './command';
import { printTable } from './report';
import { specOf } from './workloads';

const RUNS = 8;
const SIGNALS = { killed: 'SIGKILL', frozen: 'SIGSTOP' };

/** Seconds from a signal to the primary until each run has stored births that it made afterwards. */
async function stallOf(signal: string): Promise<number> {
  clearScratch();
  const set = await ReplicaSet.start();
  const cluster = await Cluster.start(['--mongodb', set.url], {}, SCRATCH);
  const lab = new RemoteLab(cluster.destination);
  try {
    const started = await Promise.all(
      Array.from({ length: RUNS }, (_, seed) => lab.submit(specOf('W4', seed, 1e9))),
    );
    await setTimeout(3000);
    process.kill((await set.primary()).pid, signal);
    const start = performance.now();
    await Promise.all(
      started.map(async ({ id }) => {
        const { at } = await lab.swap(id, { 'mutation.perBit': 0.02 });
        await until(async () => (await lab.summary(id)).evaluations > at, 300);
      }),
    );
    return (performance.now() - start) / 1000;
  } finally {
    await lab.close();
    await cluster.stop();
    await set.stop();
  }
}

/** With MongoDB's own settings, by which an election begins after ten seconds without a primary. */
export async function failover(): Promise<void> {
  const rows = [];
  for (const [fate, signal] of Object.entries(SIGNALS))
    rows.push([`MongoDB's primary of three is ${fate}`, `${(await stallOf(signal)).toFixed(1)} s`]);
  printTable(`The worst stall of ${RUNS} runs in a failover`, ['', 'Stall'], rows);
}

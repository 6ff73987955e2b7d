import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Cluster, Terminal } from '@isoline/testing';
import { flight, W1_BIRTHS } from './cluster';
import { clearScratch, SCRATCH, specFile } from './command';
import { against, median, printTable, thousands } from './report';
import { specOf, workloads } from './workloads';

/** Births a second, without tracing and with it. */
type Rates = readonly number[];
type Measures = Record<string, Rates[]>;

/** The two take turns at going first, so that a drift in the machine's speed favours neither. */
async function rounds<Result>(count: number, measure: (side: number) => Promise<Result>) {
  const all: Result[][] = [];
  while (all.length < count) {
    const pair: Result[] = [];
    for (const side of all.length % 2 === 0 ? [0, 1] : [1, 0]) pair[side] = await measure(side);
    all.push(pair);
  }
  return all;
}

/** The whole command, with its start and its last export. */
async function embedded(envs: readonly NodeJS.ProcessEnv[]): Promise<Measures> {
  const spec = specFile(specOf('W1', 1));
  const rates = await rounds(5, async (side) => {
    const start = performance.now();
    await new Terminal(SCRATCH, envs[side]).json('run', spec);
    return (1000 * workloads.W1.births) / (performance.now() - start);
  });
  return { 'W1, embedded': rates };
}

async function throughServices(envs: readonly NodeJS.ProcessEnv[]): Promise<Measures> {
  const clusters: Cluster[] = [];
  try {
    for (const [side, env] of envs.entries()) {
      const folder = join(SCRATCH, `cluster-${side}`);
      mkdirSync(folder);
      clusters.push(await Cluster.start([], env, folder));
      await flight(clusters[side], 'W1', 1000); // A cluster is warm.
    }
    const flights = await rounds(3, (side) => flight(clusters[side], 'W1', W1_BIRTHS));
    return {
      'W1, 200 runs through the services': flights.map((pair) => pair.map(({ rate }) => rate)),
      'The same, by the CPU seconds of all processes': flights.map((pair) =>
        pair.map(({ costs }) => 1e6 / costs.reduce((sum, [, cost]) => sum + cost, 0)),
      ),
    };
  } finally {
    await Promise.all(clusters.map((cluster) => cluster.stop()));
  }
}

function rowOf([name, all]: [string, Rates[]]): string[] {
  const costs = all.map(([plain, traced]) => 100 * (plain / traced - 1));
  return [
    name,
    ...[0, 1].map((side) => thousands(median(all.map((rates) => rates[side])))),
    `${Math.min(...costs).toFixed(1)} to ${Math.max(...costs).toFixed(1)}%`,
    ...against(median(costs), 'at most', 5, '%'),
  ];
}

export async function tracing(): Promise<void> {
  clearScratch();
  let bytes = 0;
  const collector = createServer((request, response) =>
    request.on('data', ({ length }: Buffer) => (bytes += length)).on('end', () => response.end()),
  );
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const traced = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
    // Or a flight's spans would be sent during the other cluster's flight, and at its cost.
    OTEL_BSP_SCHEDULE_DELAY: '500',
  };
  try {
    const rows = [];
    for (const measure of [embedded, throughServices]) {
      bytes = 0;
      rows.push(...Object.entries(await measure([{}, traced])).map(rowOf));
      if (bytes === 0) throw new Error('No span was exported, so there is nothing to compare.');
    }
    printTable(
      'Tracing every run, over OTLP: thousands of births a second, and the time that it adds',
      ['', 'Without', 'With', 'Range', 'Median', 'Goal'],
      rows,
    );
  } finally {
    collector.close().closeAllConnections();
  }
}

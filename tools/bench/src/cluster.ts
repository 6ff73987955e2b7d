import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { Cluster } from '@isoline/testing';
import { sweepDelays, sweepRates } from './cluster-sweeps';
import { clearScratch, run, SCRATCH } from './command';
import { peerRate } from './peers';
import { against, median, medianOf, printTable, thousands } from './report';
import { specOf, type WorkloadName } from './workloads';

const RUNS = 200;
/** Of each run through the services. */
export const W1_BIRTHS = 50_000;
const TICKS_A_SECOND = 100;

/** CPU seconds so far, by the kind of process. */
function cpuOf({ ready }: Cluster): Record<string, number> {
  const secondsOf = (pid: number): number => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
  };
  return Object.fromEntries(
    Object.entries(ready.pids).map(([name, pids]) => [
      name,
      pids.reduce((sum, pid) => sum + secondsOf(pid), 0),
    ]),
  );
}

/** From the first submission until the last run has finished, each run on a landscape of its own. */
export async function flight(
  cluster: Cluster,
  name: WorkloadName,
  births: number,
  { runs = RUNS, placement = 'services' } = {},
) {
  const lab = new RemoteLab(cluster.destination);
  const [before, start] = [cpuOf(cluster), performance.now()];
  const started = await Promise.all(
    Array.from({ length: runs }, (_, seed) =>
      lab.submit({ ...specOf(name, seed, births), placement }),
    ),
  );
  for (const { id } of started) {
    if ((await outcome(lab, id)).status !== 'finished')
      throw new Error(`Run ${id} did not finish.`);
  }
  const rate = (runs * births * 1000) / (performance.now() - start);
  const costs = Object.entries(cpuOf(cluster)).map(
    ([process, seconds]) =>
      [process, (1e6 * (seconds - before[process])) / (runs * births)] as const,
  );
  await Promise.all(started.map(({ id }) => lab.remove(id)));
  await lab.close();
  return { rate, costs };
}

async function swapSeconds(cluster: Cluster, placement: string): Promise<number> {
  const lab = new RemoteLab(cluster.destination);
  const started = await Promise.all(
    Array.from({ length: RUNS }, (_, seed) =>
      lab.submit({ ...specOf('W1', seed, 1e9), placement }),
    ),
  );
  await setTimeout(3000);
  const times = [];
  for (const { id } of started.slice(0, 15)) {
    await setTimeout(250 * Math.random());
    const start = performance.now();
    await lab.swap(id, { 'selection.strategy': 'rank' });
    times.push((performance.now() - start) / 1000);
  }
  await Promise.all(started.map(({ id }) => lab.remove(id)));
  await lab.close();
  return Math.max(...times);
}

export async function cluster(): Promise<void> {
  clearScratch();
  const deap = (name: WorkloadName): number =>
    median([1, 2, 3].map((seed) => peerRate('deap', name, seed)));
  const [deapW1, deapW4] = [deap('W1'), deap('W4')];
  const embedded = 2_000_000 / medianOf(3, () => run(specOf('W1', 1)).seconds);
  const up = await Cluster.start([], {}, SCRATCH);
  try {
    await flight(up, 'W1', 2000); // A cluster is warm.
    const flights = {
      'W1, services': await flight(up, 'W1', W1_BIRTHS),
      'W4, services': await flight(up, 'W4', 3000),
      'W1, inline': await flight(up, 'W1', 200_000, { placement: 'inline' }),
      'W4, services, one run': await flight(up, 'W4', 5000, { runs: 1 }),
    };
    const [w1, w4, inline, lone] = Object.values(flights).map(({ rate }) => rate);
    const swaps = [];
    for (const placement of ['services', 'inline']) {
      const seconds = await swapSeconds(up, placement);
      swaps.push([
        `Slowest of 15 swaps, W1, ${placement}`,
        '',
        '',
        ...against(seconds, 'at most', 1, ' s'),
      ]);
    }
    printTable(
      `A cluster on one machine, with ${RUNS} runs in flight: thousands of births a second`,
      ['', 'Cluster', 'Beside', 'Figure', 'Goal'],
      [
        [
          'W1 through the services',
          thousands(w1),
          `DEAP ${thousands(deapW1)}`,
          ...against(w1 / deapW1, 'at least', 6),
        ],
        [
          'W4 through the services',
          thousands(w4),
          `DEAP ${thousands(deapW4)}`,
          ...against(w4 / deapW4, 'at least', 1.5),
        ],
        [
          'W1 inline',
          thousands(inline),
          `embedded ${thousands(embedded)}`,
          ...against(inline / embedded, 'at least', 0.5),
        ],
        ['W4 through the services, one run alone', thousands(lone), '', '', ''],
        ...(await sweepRates(up)),
        ...swaps,
        ...(await sweepDelays(up)),
      ],
    );
    printTable(
      'The cost of each hop: CPU microseconds a birth',
      ['', ...flights['W1, services'].costs.map(([process]) => process)],
      Object.entries(flights).map(([name, { costs }]) => [
        name,
        ...costs.map(([, cost]) => cost.toFixed(cost < 10 ? 2 : 0)),
      ]),
    );
  } finally {
    await up.stop();
  }
}

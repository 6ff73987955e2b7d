import { setTimeout } from 'node:timers/promises';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import type { Cluster } from '@isoline/testing';
import { isoline, specFile } from './command';
import { against, median, thousands } from './report';
import { workloads } from './workloads';

/** Runs, and the evaluations of each. */
const SIZES = [
  [200, 200_000],
  [1000, 20_000],
];
/** A first population and 100 births, each through the services. */
const SMALL = { problem: { kind: 'onemax', n: 100 }, seed: 1, stop: { evaluations: 200 } };

const studyOf = (runs: number, evaluations: number): object => ({
  ...workloads.W1.spec,
  seed: 1,
  stop: { evaluations },
  sweep: { runs },
});

async function secondsOf(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** The same command with and without a server, by the wall clock. Both use every core. */
export async function sweepRates({ terminal }: Cluster): Promise<string[][]> {
  const rows = [];
  for (const [runs, evaluations] of SIZES) {
    const file = specFile(studyOf(runs, evaluations));
    const seconds: [number[], number[]] = [[], []];
    for (let round = 0; round < 3; round++) {
      seconds[0].push(isoline('sweep', file).seconds);
      seconds[1].push(await secondsOf(() => terminal.json('sweep', file)));
      await terminal.json('rm', 'last');
    }
    const [embedded, cluster] = seconds.map((own) => (runs * evaluations) / median(own));
    rows.push([
      `A sweep of W1, ${runs.toLocaleString('en')} runs of ${evaluations.toLocaleString('en')}`,
      thousands(cluster),
      `embedded ${thousands(embedded)}`,
      ...against(cluster / embedded, 'at least', 0.7),
    ]);
  }
  return rows;
}

/** How much longer a small run takes behind a sweep that fills the runner than on an idle cluster. */
export async function sweepDelays({ destination }: Cluster): Promise<string[][]> {
  const lab = new RemoteLab(destination);
  async function smallRuns(): Promise<number[]> {
    const seconds = [];
    while (seconds.length < 3)
      seconds.push(await secondsOf(async () => outcome(lab, (await lab.submit(SMALL)).id)));
    return seconds;
  }
  const idle = median(await smallRuns());
  const rows = [];
  for (const placement of ['inline', 'services']) {
    const { id } = await lab.sweep({ ...studyOf(1000, 1e9), placement });
    await setTimeout(3000);
    const delay = Math.max(...(await smallRuns())) - idle;
    await lab.remove(id);
    const name = `Longest delay of a small run behind a sweep, ${placement}`;
    rows.push([name, '', '', ...against(delay, 'at most', 3, ' s')]);
  }
  await lab.close();
  return rows;
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clearScratch, run, SCRATCH } from './command';
import { peerRate } from './peers';
import { against, median, printTable, SEEDS, thousands } from './report';
import { specOf } from './workloads';

const BIRTHS = 20_000;
const EXTREMA = 'def weigh(population):\n    return population.squared_distances_to_centroid\n';

/** W4 under another strategy. By the wall clock, which also counts Python's process, and less start-up. */
function measure(selection: object, seed: number): { rate: number; digest: string } {
  const [whole, start] = [BIRTHS, 0].map((births) =>
    run({ ...specOf('W4', seed, births), selection }),
  );
  const { digest } = JSON.parse(whole.output) as { digest: string };
  return { rate: BIRTHS / (whole.seconds - start.seconds), digest };
}

export function pythonStrategy(): void {
  clearScratch();
  const file = join(SCRATCH, 'extrema.py');
  writeFileSync(file, EXTREMA);
  const [own, deap]: number[][] = [[], []];
  for (const seed of SEEDS) {
    const { rate, digest } = measure({ strategy: file, threshold: 1 }, seed);
    if (digest !== measure({ strategy: 'extrema' }, seed).digest)
      throw new Error(`With seed ${seed}, extrema in Python does not give the built-in's digest.`);
    own.push(rate);
    deap.push(peerRate('deap', 'W4', seed));
  }
  printTable(
    'Extrema in Python on W4: thousands of births a second',
    ['Isoline, by the wall clock', 'DEAP', 'Figure', 'Goal'],
    [
      [
        thousands(median(own)),
        thousands(median(deap)),
        ...against(median(own) / median(deap), 'at least', 0.1),
      ],
    ],
  );
}

import { resolve } from 'node:path';
import { clearScratch, ISOLINE, STORE } from './command';
import { outputOf, python } from './peers';
import { against, median, printTable } from './report';

const EVALUATIONS = 20_000;
const SEEDS = [1, 2, 3];

interface Cost {
  readonly wall: number;
  readonly cpu: number;
}

/** In microseconds an evaluation. */
function costOf(searcher: string, variables: number): Cost {
  const environment = {
    ISOLINE_BIN: [process.execPath, ISOLINE].map((word) => JSON.stringify(word)).join(' '),
    ISOLINE_STORE: STORE,
    PYTHONPATH: resolve('tools/python/src'),
  };
  const driver = [...python('python_client.py', 'optimizers'), searcher];
  const costs = SEEDS.map((seed) => {
    const words = [variables, EVALUATIONS, seed].map(String);
    return JSON.parse(outputOf([...driver, ...words], environment)) as Cost;
  });
  const each = (clock: keyof Cost): number =>
    (1e6 * median(costs.map((cost) => cost[clock]))) / EVALUATIONS;
  return { wall: each('wall'), cpu: each('cpu') };
}

/** `isoline.optimize` beside Optuna's random sampler, which keeps its trials in memory, in the same Python. */
export function pythonClient(): void {
  clearScratch();
  const describe = ({ wall, cpu }: Cost): string => `${wall.toFixed(0)} (${cpu.toFixed(0)})`;
  printTable(
    'From Python, microseconds an evaluation: wall (CPU)',
    ['Variables', 'Algorithm', 'Isoline', "Optuna's random sampler", 'Figure', 'Goal'],
    [2, 5, 10].flatMap((variables) => {
      const theirs = costOf('optuna', variables);
      return ['random', 'de'].map((algorithm) => {
        const ours = costOf(algorithm, variables);
        const figure = against(ours.wall / theirs.wall, 'at most', 0.2);
        return [String(variables), algorithm, describe(ours), describe(theirs), ...figure];
      });
    }),
  );
}

import type { Summary } from '@isoline/lab';
import { put } from '@isoline/testing';
import { clearScratch, isoline, SCRATCH } from './command';
import { against, median, printTable, SEEDS } from './report';
import { simulate, type Task } from './simulated-clock';

const WORKERS = [16, 64];

const task = (algorithm: string, problem: Task['problem'], target: number, keys = {}): Task => ({
  problem,
  target,
  evaluations: algorithm === 'gp' ? 600 : 50_000,
  spec: { algorithm, ...keys },
});

const TASKS: Record<string, Task> = {
  '`ga`, OneMax 60': task('ga', { kind: 'onemax', n: 60 }, 60),
  '`netcrawler`, LeadingOnes 40': task('netcrawler', { kind: 'leading-ones', n: 40 }, 40),
  '`scout`, Royal Road 8 × 5': task('scout', { kind: 'royal-road', n: 40, blocks: 8, size: 5 }, 8),
  '`scout` with patches, traps 8 × 4': task(
    'scout',
    { kind: 'trap', n: 32, blocks: 8, size: 4 },
    8,
    { patches: true },
  ),
  '`p3`, LeadingOnes 40': task('p3', { kind: 'leading-ones', n: 40 }, 40),
  '`p3`, traps 8 × 4': task('p3', { kind: 'trap', n: 32, blocks: 8, size: 4 }, 8),
  '`annealing`, sphere 5 to 10⁻³': task('annealing', { kind: 'sphere', n: 5 }, 1e-3),
  '`de`, Rosenbrock 5 to 10⁻³': task('de', { kind: 'rosenbrock', n: 5 }, 1e-3),
  '`cma-es`, Rosenbrock 5 to 10⁻⁶': task('cma-es', { kind: 'rosenbrock', n: 5 }, 1e-6),
  '`cma-es` without its model, ellipsoid 8 to 10⁻⁶': task(
    'cma-es',
    { kind: 'ellipsoid', n: 8 },
    1e-6,
    { cma: { model: false } },
  ),
  '`gp`, Rosenbrock 3 to 1': task('gp', { kind: 'rosenbrock', n: 3 }, 1),
};

/** Every algorithm, on a clock that only evaluations move. */
export function simulatedWorkers(): void {
  const rows = Object.entries(TASKS).flatMap(([name, own]) =>
    WORKERS.map((workers) => {
      const [batches, async] = [false, true].map((isAsync) => {
        const timings = SEEDS.map((seed) => simulate(own, workers, isAsync, seed));
        return {
          time: median(timings.map(({ time }) => time)),
          evaluations: median(timings.map(({ evaluations }) => evaluations)),
        };
      });
      return [
        name,
        String(workers),
        `${batches.evaluations}, ${async.evaluations}`,
        ...against(async.time / batches.time, 'at most', 0.5),
      ];
    }),
  );
  printTable(
    'Asynchronous evaluation, on a simulated clock',
    ['', 'Workers', 'Evaluations: batches, async', 'Time ÷ that of batches', 'Goal'],
    rows,
  );
}

/** Rosenbrock's function, after a log-normal sleep with σ = 1 and a median of 0.1 s. */
const EVALUATOR = `import json, random, sys, time
for line in sys.stdin:
    x = json.loads(line)["variables"]["x"]
    time.sleep(0.1 * random.Random(str(x)).lognormvariate(0, 1))
    print(sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:])), flush=True)
`;
const VARIABLES = 'x: { type: real, min: -5, max: 10, size: 4 }';

/** The built command, with evaluators that sleep. */
export function sleepingWorkers(): void {
  clearScratch();
  const words = [
    ...['--command', `python3 ${JSON.stringify(put(SCRATCH, 'evaluator.py', EVALUATOR))}`],
    ...['--variables', put(SCRATCH, 'variables.yaml', VARIABLES), '--minimize'],
    ...['--target', '0.01', '--evaluations', '20000', '--seed', '1'],
  ];
  const rows = ['cma-es', 'de'].flatMap((algorithm) =>
    WORKERS.map((workers) => {
      const [batches, async] = [[], ['--async']].map((more) => {
        const own = ['--algorithm', algorithm, '--workers', String(workers), ...more];
        const { output, seconds } = isoline('optimize', ...words, ...own);
        return { seconds, busy: 100 * (JSON.parse(output) as Summary).utilization! };
      });
      return [
        `\`${algorithm}\`, ${workers} workers`,
        `${batches.seconds.toFixed(1)} s, ${Math.round(batches.busy)}% busy`,
        `${async.seconds.toFixed(1)} s`,
        ...against(async.busy, 'at least', 90, '%'),
        ...against(async.seconds / batches.seconds, 'at most', 0.5),
      ];
    }),
  );
  printTable(
    'Asynchronous evaluation, through the command',
    ['', 'Batches', 'Async', 'Busy', 'Goal', 'Time ÷ that of batches', 'Goal'],
    rows,
  );
}

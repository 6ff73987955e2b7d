import { clearScratch, isoline, type Measured, run, specFile } from './command';
import { peerRate } from './peers';
import { against, median, milliseconds, printTable, SEEDS, thousands } from './report';
import { specOf, workloads } from './workloads';

/** The studies that hold the paper's 74 cells, and the methods that those cells have. */
const PAPER = { 'table-1': 'ext,std,stdthr', 'table-1-paired': 'ext', 'tables-2-3': 'ext,std' };
const RUNS = 1000;
const RUN_LENGTH = 20_000;
/** "In seconds", as a bound. */
const ANSWER_SECONDS = 10;

type Swept = Measured & { id: string; evaluations: number };

function sweep(file: string, ...flags: string[]): Swept {
  const measured = isoline('sweep', file, ...flags);
  const { id, evaluations } = JSON.parse(measured.output) as Swept;
  return { ...measured, id, evaluations };
}

const seconds = (value: number): string => `${value.toFixed(1)} s`;

export function sweeps(): void {
  printTable('Sweeps', ['', 'Measured', 'Figure', 'Goal'], [...rates(), paper(), ...size()]);
}

/** By the wall clock and with start-up, for the same number of evaluations. Each run has its own landscape. */
function rates(): string[][] {
  const rounds = SEEDS.slice(0, 3).map((seed) => {
    clearScratch();
    const spec = { ...workloads.W1.spec, seed, stop: { evaluations: RUN_LENGTH } };
    const swept = ['1', '2'].map((workers) =>
      sweep(specFile(spec), '--runs', String(RUNS), '--workers', workers),
    );
    return [run(specOf('W1', seed, RUNS * RUN_LENGTH)), ...swept];
  });
  const [long, one, two] = [0, 1, 2].map(
    (kind) => (RUNS * RUN_LENGTH) / median(rounds.map((round) => round[kind].seconds)),
  );
  const both = (first: number, second: number): string =>
    `${thousands(first)}, ${thousands(second)} thousand evaluations a second`;
  return [
    ['Two workers ÷ one, W1', both(two, one), ...against(two / one, 'at least', 1.7)],
    [
      'Runs of 20,000 on one worker ÷ one long run, W1',
      both(one, long),
      ...against(one / long, 'at least', 0.5),
    ],
  ];
}

function paper(): string[] {
  clearScratch();
  const studies = Object.entries(PAPER).map(([study, methods]) =>
    sweep(`examples/studies/extrema/${study}.yaml`, '--vary', `method=${methods}`),
  );
  const total = (key: 'seconds' | 'evaluations'): number =>
    studies.reduce((sum, study) => sum + study[key], 0);
  const rate = median(SEEDS.map((seed) => peerRate('deap', 'W4', seed)));
  const deap = (0.05 * total('evaluations')) / rate;
  return [
    "The paper's 74 cells at 100 runs ÷ DEAP's W4 for 5% of their evaluations",
    `${seconds(total('seconds'))}, ${seconds(deap)}`,
    ...against(total('seconds') / deap, 'at most', 1),
  ];
}

function size(): string[][] {
  const spec = { problem: { kind: 'onemax', n: 16 }, population: 10, stop: { evaluations: 100 } };
  const [small, large] = [10_000, 100_000].map((runs) => {
    clearScratch();
    return sweep(
      specFile(spec),
      '--vary',
      'selection.strategy=fitness,rank',
      '--runs',
      `${runs / 2}`,
    );
  });
  const answer = (name: string, { seconds }: Measured): string[] => [
    `\`${name} --json\` of 100,000 runs`,
    milliseconds(seconds),
    ...against(seconds, 'at most', ANSWER_SECONDS, ' s'),
  ];
  return [
    [
      'Peak memory, 100,000 short runs ÷ 10,000',
      `${Math.round(large.peakMegabytes)} MB in ${seconds(large.seconds)}, ${Math.round(small.peakMegabytes)} MB`,
      ...against(large.peakMegabytes / small.peakMegabytes, 'at most', 1.25),
    ],
    answer('compare', isoline('compare', large.id)),
    answer('ls', isoline('ls')),
  ];
}

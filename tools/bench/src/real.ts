import { clearScratch, run } from './command';
import { compiled, driverRate, python } from './peers';
import { against, median, printTable, thousands } from './report';

const SEEDS = [1, 2, 3];

const inPython = (peer: string) => () => [...python('real_driver.py', 'optimizers'), peer];

/** `evaluations` is by the number of variables. Each goal is a ratio of rates. */
const CONTESTS = [
  {
    title: '`de`',
    settings: { algorithm: 'de' },
    evaluations: { 10: 1_000_000, 100: 200_000 },
    peers: [
      { name: 'SciPy', driver: inPython('scipy'), goal: 10 },
      { name: 'pymoo', driver: inPython('pymoo'), goal: 10 },
    ],
  },
  {
    title: '`cma-es` without its model',
    settings: { algorithm: 'cma-es', cma: { model: false } },
    evaluations: { 10: 500_000, 100: 50_000 },
    peers: [
      { name: 'pycma', driver: inPython('pycma'), goal: 5 },
      { name: 'pagmo', driver: () => compiled('pagmo-cmaes'), goal: 1 },
    ],
  },
];

/** The command's CPU time, less that of the same command stopped after one evaluation. */
export function ownRate(spec: object, evaluations: number): number {
  clearScratch();
  const secondsFor = (count: number): number =>
    run({ ...spec, history: 'full', stop: { evaluations: count, optimum: false } }).cpuSeconds;
  return evaluations / (secondsFor(evaluations) - secondsFor(1));
}

/** Isoline and its peers take turns for every seed, so that a slow minute of the machine falls on all of them. */
export function real(): void {
  const rows = CONTESTS.flatMap(({ title, settings, evaluations, peers }) =>
    ([10, 100] as const).flatMap((n) => {
      const turns = SEEDS.map((seed) => ({
        own: ownRate(
          { ...settings, problem: { kind: 'rosenbrock', n, rotate: false }, seed },
          evaluations[n],
        ),
        theirs: peers.map(({ driver }) => driverRate([...driver(), String(n)], seed)),
      }));
      const own = median(turns.map((turn) => turn.own));
      return peers.map(({ name, goal }, peer) => {
        const rate = median(turns.map(({ theirs }) => theirs[peer]));
        return [
          title,
          String(n),
          thousands(own),
          name,
          thousands(rate),
          ...against(own / rate, 'at least', goal),
        ];
      });
    }),
  );
  printTable(
    "Rosenbrock's function, with a full history: thousands of evaluations a CPU second",
    ['', 'Variables', 'Isoline', 'Peer', 'Its rate', 'Isoline ÷ peer', 'Goal'],
    rows,
  );
}

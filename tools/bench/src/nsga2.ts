import { compiled, driverRate, python } from './peers';
import { ownRate } from './real';
import { against, median, printTable, thousands } from './report';

const SEEDS = [1, 2, 3];
const POPULATIONS = [100, 1000];

const PROBLEMS = [
  { title: 'ZDT1', problem: { kind: 'zdt', function: 1, n: 30 }, evaluations: 1_000_000 },
  { title: 'DTLZ2', problem: { kind: 'dtlz', function: 2, n: 12 }, evaluations: 100_000 },
];

/** Each goal is a ratio of rates. */
const PEERS = [
  { name: 'pagmo', driver: () => compiled('pagmo-nsga2'), goal: 2 },
  { name: 'pymoo', driver: () => python('nsga2_driver.py'), goal: 20 },
];

/** Isoline and its peers take turns for every seed, so that a slow minute of the machine falls on all of them. */
export function nsga2(): void {
  const rows = PROBLEMS.flatMap(({ title, problem, evaluations }) =>
    POPULATIONS.flatMap((population) => {
      const turns = SEEDS.map((seed) => ({
        own: ownRate({ problem, algorithm: 'nsga2', population, seed }, evaluations),
        theirs: PEERS.map(({ driver }) =>
          driverRate([...driver(), problem.kind, String(population)], seed),
        ),
      }));
      const own = median(turns.map((turn) => turn.own));
      return PEERS.map(({ name, goal }, peer) => {
        const rate = median(turns.map(({ theirs }) => theirs[peer]));
        return [
          ...[title, String(population), thousands(own), name, thousands(rate)],
          ...against(own / rate, 'at least', goal),
        ];
      });
    }),
  );
  printTable(
    'NSGA-II, with a full history: thousands of evaluations a CPU second',
    ['', 'Population', 'Isoline', 'Peer', 'Its rate', 'Isoline ÷ peer', 'Goal'],
    rows,
  );
}

import {
  attempt,
  type PeerResult,
  recordedResults,
  SOLVED,
  type Task,
  tasksOf,
  timeTpe,
} from './quality-runs';
import { against, median, printTable } from './report';

/** How many problems of each kind `optimize` may lose, with the whole budget and with half. */
const GOALS = [
  { kind: 'one objective', hasFront: false, whole: 1, half: 4 },
  { kind: 'several objectives', hasFront: true, whole: 0, half: 1 },
];
/** Beyond so many variables, CPU time has no goal. */
const MAX_TIMED_SIZE = 20;
const GAUSSIAN_PROCESS = 'gp';

/** Regrets are medians over the instances, and at least `SOLVED`. */
interface Row {
  readonly task: Task;
  readonly algorithm: string;
  readonly whole: number;
  readonly half: number;
  readonly seconds: number;
  readonly bestPeer: string;
  readonly best: number;
  readonly random: number;
}

const medianRegret = (results: readonly { regret: number }[]): number =>
  Math.max(SOLVED, median(results.map(({ regret }) => regret)));

const figure = (value: number): string => String(Number(value.toPrecision(2)));
const regretText = (regret: number): string =>
  regret === Infinity
    ? 'infeasible'
    : regret <= SOLVED
      ? '0'
      : regret < 1e-3
        ? regret.toExponential(1)
        : figure(regret);

/** The instances of one problem. The first is timed. */
function rowOf(tasks: readonly Task[], recorded: readonly PeerResult[]): Row {
  const [task] = tasks;
  const results = recorded.filter(
    ({ name, instance }) => name === task.name && tasks.some((own) => own.instance === instance),
  );
  const regretOf = (peer: string): number =>
    medianRegret(results.filter((own) => own.peer === peer));
  const [bestPeer] = [...new Set(results.map(({ peer }) => peer))].sort(
    (one, other) => regretOf(one) - regretOf(other) || 0,
  );
  const attempts = tasks.map((own) => attempt(own, own === task));
  return {
    task,
    algorithm: attempts[0].algorithm,
    whole: medianRegret(attempts),
    half: medianRegret(attempts.map(({ regretAtHalf }) => ({ regret: regretAtHalf }))),
    seconds: attempts[0].seconds!,
    bestPeer,
    best: regretOf(bestPeer),
    random: regretOf('random'),
  };
}

function printRegrets(rows: readonly Row[], instances: readonly number[]): void {
  printTable(
    `\`optimize\` at its defaults: the median regret on instances ${instances.join(', ')}, in bold where it is at least as good as the best peer's`,
    [
      '',
      'Budget',
      'Algorithm',
      'Isoline',
      'With half the budget',
      'Best peer',
      'Its regret',
      'Random search',
    ],
    rows.map(({ task, algorithm, whole, half, bestPeer, best, random }) => [
      task.name,
      String(task.budget),
      algorithm,
      ...[whole, half].map((own) => (own <= best ? `**${regretText(own)}**` : regretText(own))),
      bestPeer,
      regretText(best),
      regretText(random),
    ]),
  );
}

function printCounts(
  all: readonly Row[],
  { kind, hasFront, whole, half }: (typeof GOALS)[number],
): void {
  const rows = all.filter(({ task }) => task.objectives > 1 === hasFront);
  if (rows.length === 0) return;
  const counted = (title: string, holds: (row: Row) => boolean, maxLosses: number): string[] => {
    const count = rows.filter(holds).length;
    const goal = Math.max(0, rows.length - maxLosses);
    return [title, String(count), against(count, 'at least', goal, '')[1]];
  };
  printTable(
    `Of ${rows.length} problems with ${kind}`,
    ['', 'Problems', 'Goal'],
    [
      counted("At least as good as the best peer's default", (row) => row.whole <= row.best, whole),
      counted('The same, with half the evaluations', (row) => row.half <= row.best, half),
      counted('No worse than random search', (row) => row.whole <= row.random, 0),
    ],
  );
}

/** TPE is too slow for the larger budgets. There it counts with its median over the small ones, which flatters it. */
function printTimes(rows: readonly Row[], tpe: readonly PeerResult[]): void {
  const usual = median(tpe.map(({ seconds }) => seconds));
  printTable(
    "Own CPU time an evaluation, in ms, beside Optuna's TPE",
    ['', 'Algorithm', 'Isoline', 'TPE', 'Isoline ÷ TPE', 'Goal'],
    rows.map(({ task, algorithm, seconds }) => {
      const theirs = tpe.find(({ name }) => name === task.name)?.seconds ?? usual;
      const [ratio, goal] = against(
        seconds / theirs,
        'at most',
        algorithm === GAUSSIAN_PROCESS ? 4 : 0.5,
      );
      return [
        task.name,
        algorithm,
        figure(1000 * seconds),
        figure(1000 * theirs),
        ratio,
        task.size <= MAX_TIMED_SIZE ? goal : '',
      ];
    }),
  );
}

/** PROBLEMS can list names or groups, and INSTANCES numbers, between commas. */
export function quality(): void {
  const { PROBLEMS, INSTANCES = '1,2,3,4,5' } = process.env;
  const instances = INSTANCES.split(',').map(Number);
  const recorded = recordedResults();
  if (instances.some((own) => !recorded.some(({ instance }) => instance === own)))
    throw new Error(
      `The peers have no results on some of instances ${INSTANCES}. Add them to recorded.csv with peers.py.`,
    );
  const tasks = instances.flatMap(tasksOf);
  const chosen = PROBLEMS?.split(',').flatMap((word) => {
    const found = tasks.filter(({ name, group }) => word === name || word === group);
    if (found.length > 0) return found;
    const words = new Set(tasks.flatMap(({ name, group }) => [group, name]));
    throw new Error(`${word} is no problem or group. They are ${[...words].join(', ')}.`);
  });
  const rows = [...new Set((chosen ?? tasks).map(({ name }) => name))].map((name) =>
    rowOf(
      tasks.filter((task) => task.name === name),
      recorded,
    ),
  );
  printRegrets(rows, instances);
  for (const goals of GOALS) printCounts(rows, goals);
  printTimes(rows, timeTpe(instances[0]));
}

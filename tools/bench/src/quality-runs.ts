import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { put } from '@isoline/testing';
import { clearScratch, isoline, SCRATCH } from './command';
import { outputOf, python } from './peers';

/** A regret so small counts as none. */
export const SOLVED = 1e-8;

const LOG = join(SCRATCH, 'improvements.txt');

/** One instance of a problem, as evaluator.py describes it. */
export interface Task {
  readonly name: string;
  readonly instance: number;
  readonly group: string;
  readonly budget: number;
  /** The count of variables, items or bits. */
  readonly size: number;
  readonly variables: object | null;
  readonly objectives: number;
  readonly constraints: number;
  readonly noise: number;
  readonly optimum: number;
  /** The distance from the optimum at which the regret is 1. */
  readonly unit: number;
}

/** A regret is Infinity where no point was feasible. */
export interface Attempt {
  readonly algorithm: string;
  readonly regret: number;
  readonly regretAtHalf: number;
  /** The command's own CPU seconds an evaluation, without its start or its evaluator. Only where it was timed. */
  readonly seconds?: number;
}

export interface PeerResult {
  readonly name: string;
  readonly instance: number;
  readonly peer: string;
  readonly regret: number;
  readonly seconds: number;
}

const evaluator = (...words: (string | number)[]): string[] => [
  ...python('quality/evaluator.py', 'optimizers'),
  ...words.map(String),
];

export const tasksOf = (instance: number): Task[] =>
  JSON.parse(outputOf(evaluator('describe', instance))) as Task[];

function optimize(task: Task, evaluations: number, ...more: string[]) {
  const { name, instance, variables, size, objectives, constraints, noise } = task;
  const directions = Array.from({ length: objectives }, (_, index) => `f${index}:min`);
  clearScratch();
  writeFileSync(LOG, '');
  const command = evaluator('serve', name, instance, LOG).map((word) => JSON.stringify(word));
  const { output, cpuSeconds } = isoline(
    ...['optimize', '--command', command.join(' ')],
    ...(objectives > 1 ? ['--objectives', directions.join()] : ['--minimize']),
    ...(variables
      ? ['--variables', put(SCRATCH, 'variables.json', variables)]
      : ['--bits', String(size)]),
    ...(constraints > 0 ? ['--constraints', String(constraints)] : []),
    ...(noise > 0 ? ['--noisy'] : []),
    ...['--evaluations', String(evaluations), '--seed', String(instance), ...more],
  );
  return {
    ...(JSON.parse(output) as { algorithm: string; evaluations: number; best: object }),
    cpuSeconds,
  };
}

/** Judged by the problem itself, without noise. */
const regretOf = ({ name, instance }: Task, point: object): number =>
  (JSON.parse(outputOf(evaluator('regret', name, instance, JSON.stringify(point)))) as
    number | null) ?? Infinity;

/** Of the last run's best point, or its front, after so many evaluations. */
const regretAfter = (evaluations: number): number =>
  readFileSync(LOG, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' ').map(Number))
    .findLast(([count]) => count <= evaluations)?.[1] ?? Infinity;

/** A run that is not timed stops once it has solved its problem, which changes no regret that counts. */
export function attempt(task: Task, isTimed: boolean): Attempt {
  const { budget, noise, optimum, unit } = task;
  const hasFront = task.objectives > 1;
  const stop =
    isTimed || noise > 0 || hasFront
      ? []
      : ['--set', `stop.target=${optimum + (unit * SOLVED) / 2}`];
  const { algorithm, evaluations, best, cpuSeconds } = optimize(task, budget, ...stop);
  // Under noise the luckiest draw is not what a run returns, so half the budget takes a run of its own.
  const regretAtHalf =
    noise > 0 ? regretOf(task, optimize(task, budget / 2).best) : regretAfter(budget / 2);
  return {
    algorithm,
    regret: hasFront ? regretAfter(budget) : regretOf(task, best),
    regretAtHalf,
    seconds: isTimed ? (cpuSeconds - optimize(task, 1).cpuSeconds) / evaluations : undefined,
  };
}

const resultsIn = (csv: string): PeerResult[] =>
  csv
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => {
      const [name, instance, peer, regret, seconds] = line.split(',');
      return {
        name,
        instance: Number(instance),
        peer,
        regret: regret ? Number(regret) : Infinity,
        seconds: Number(seconds),
      };
    });

const runPeers = (...words: string[]): PeerResult[] =>
  resultsIn(outputOf([...python('quality/peers.py', 'optimizers'), ...words]));

export const recordedResults = (): PeerResult[] =>
  resultsIn(readFileSync('tools/bench/peers/quality/recorded.csv', 'utf8'));

/** Times are not recorded, since they belong to a machine. */
export const timeTpe = (instance: number): PeerResult[] => runPeers(String(instance), 'optuna-tpe');

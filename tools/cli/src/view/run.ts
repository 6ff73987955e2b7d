import type { Story, Summary } from '@isoline/lab';
import { plot } from './plot';
import { assignments, count, duration, figure, shorten, table } from './text';

const LISTED_CHANGES = 20;

export function describeProblem(problem: Summary['problem']): string {
  if (!problem) return '';
  const { kind, seed: _seed, sha256: _hash, ...keys } = problem;
  return `${kind} ${assignments(keys)}`;
}

export function describeSelection({
  strategy,
  threshold,
  sampler,
  tournamentSize,
}: Story['settings']['selection']): string {
  const drawing = sampler === 'tournament' ? `tournament of ${tournamentSize}` : sampler;
  return `${strategy}, ${threshold === 'none' ? 'no threshold' : `threshold ${threshold}`}, ${drawing}`;
}

const statusOf = ({ status, stopReason, runs }: Summary): string =>
  stopReason && !runs ? `${status} (${stopReason})` : status;

function facts(summary: Summary): string[][] {
  const { id, message, problem, seed, evaluations, generations, seconds, best, hitAt, digest } =
    summary;
  return [
    ['Run', `${id}  ${statusOf(summary)}`],
    ...(message ? [['Why', message]] : []),
    ['Problem', describeProblem(problem)],
    [
      'Seed',
      problem && problem.seed !== seed ? `${seed} (problem: ${problem.seed})` : String(seed),
    ],
    [
      'Evaluations',
      `${count(evaluations)} in ${count(generations)} generations, ${duration(seconds)}`,
    ],
    ...(hitAt === null ? [] : [['Target hit', `at evaluation ${count(hitAt)}`]]),
    ...(best
      ? [
          ['Best', `${figure(best.fitness)} at evaluation ${count(best.evaluation)}`],
          ['Genome', shorten(best.genome, 64)],
        ]
      : []),
    ['Digest', digest],
  ];
}

export const describeRun = (summary: Summary): string => table(facts(summary));

export function describeStory(summary: Summary, story: Story): string {
  const { population, settings, stop, changes, forkedAt } = story;
  const { scheme, replacement, elites, batch, selection, crossover, mutation } = settings;
  const schemeDetail = {
    'steady-state': `, ${replacement} replacement${batch > 1 ? `, batch ${batch}` : ''}`,
    generational: `, ${elites} elites`,
    paired: '',
  };
  const rows = [
    ...facts(summary),
    ...(forkedAt === null
      ? []
      : [['Forked', `from ${summary.parent} after evaluation ${count(forkedAt)}`]]),
    ['Population', `${count(population)}, ${scheme}${schemeDetail[scheme]}`],
    ['Selection', describeSelection(selection)],
    [
      'Variation',
      `${crossover.kind} crossover at ${crossover.rate}, mutation at ${figure(mutation.perBit)} a bit`,
    ],
    ['Stop', assignments(stop)],
    ...(changes.length > LISTED_CHANGES
      ? [['Swaps', `${count(changes.length - LISTED_CHANGES)} earlier ones, and:`]]
      : []),
    ...changes
      .slice(-LISTED_CHANGES)
      .map(({ at, set }) => ['Swap', `after ${count(at)}: ${assignments(set)}`]),
  ];
  return summary.best ? `${table(rows)}\n\n${plot(story, summary.evaluations)}` : table(rows);
}

export async function describeList(
  summaries: AsyncIterable<Summary> | Iterable<Summary>,
): Promise<string> {
  const rows = [
    ['RUN', 'STATUS', 'PROBLEM', 'STRATEGY', 'EVALUATIONS', 'BEST', 'STARTED (UTC)', 'FORK OF'],
  ];
  for await (const run of summaries) {
    rows.push([
      run.id,
      statusOf(run),
      run.runs
        ? `sweep: ${describeCounts(run.runs)}`
        : describeProblem(run.problem) || 'unreadable: see isoline verify',
      run.strategy,
      count(run.evaluations),
      run.best ? figure(run.best.fitness) : '',
      run.createdAt.slice(0, 16).replace('T', ' '),
      run.parent?.slice(0, 5) ?? '',
    ]);
  }
  return rows.length > 1 ? table(rows, [4, 5]) : 'No runs yet. Start one: isoline run SPEC';
}

export const describeCounts = ({ all, concluded, failed }: NonNullable<Summary['runs']>): string =>
  `${count(concluded)} of ${count(all)} runs${failed > 0 ? `, ${count(failed)} failed` : ''}`;

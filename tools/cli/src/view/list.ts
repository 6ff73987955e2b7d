import type { Listed, Summary } from '@isoline/lab';
import { differencesAmong, hasColumn, statusOf } from '@isoline/listing';
import { describeProblem } from './problem';
import { describeCounts } from './run';
import { assignments, count, figure, shorten, table } from './text';

const MAX_DIFFERENCES_WIDTH = 80;

interface Column {
  readonly heading: string;
  readonly cellOf: (run: Listed, index: number) => string;
  readonly isNumeric?: boolean;
}

/** A column that would be empty is left out. */
export function describeList(runs: readonly Listed[]): string {
  const differences = differencesAmong(runs, hasColumn);
  const columns: Column[] = [
    { heading: 'RUN', cellOf: ({ id }) => id },
    { heading: 'NAME', cellOf: ({ name }) => name ?? '' },
    { heading: 'OWNER', cellOf: describeOwner },
    { heading: 'STATUS', cellOf: statusOf },
    { heading: 'PROBLEM', cellOf: problemOf },
    {
      heading: 'SEARCH',
      cellOf: ({ runs, strategy }) => (runs ? `sweep: ${describeCounts(runs)}` : strategy),
    },
    { heading: 'SEED', cellOf: ({ seed }) => String(seed), isNumeric: true },
    { heading: 'EVALUATIONS', cellOf: ({ evaluations }) => count(evaluations), isNumeric: true },
    { heading: 'BEST', cellOf: bestOf, isNumeric: true },
    {
      heading: 'STARTED (UTC)',
      cellOf: ({ createdAt }) => createdAt.slice(0, 16).replace('T', ' '),
    },
    { heading: 'FORK OF', cellOf: ({ parent }) => parent?.slice(0, 5) ?? '' },
    { heading: 'TAGS', cellOf: ({ tags }) => tags.join(', ') },
    {
      heading: 'SETTINGS',
      cellOf: (run, index) =>
        shorten(
          `${factorsOf(run)} ${assignments(differences[index])}`.trim(),
          MAX_DIFFERENCES_WIDTH,
        ),
    },
  ];
  const filled = columns
    .map((column) => ({ ...column, cells: runs.map(column.cellOf) }))
    .filter(({ cells }) => cells.some(Boolean));
  return table(
    [
      filled.map(({ heading }) => heading),
      ...runs.map((_, run) => filled.map(({ cells }) => cells[run])),
    ],
    filled.flatMap(({ isNumeric }, column) => (isNumeric ? [column] : [])),
  );
}

const problemOf = ({ problem, runs, profile }: Listed): string =>
  describeProblem(problem ?? (profile?.sweep?.problem as Summary['problem'])) ||
  (runs ? 'several' : 'unreadable: see isoline verify');

function describeOwner({ owner, steeredBy }: Summary): string {
  const others = steeredBy.filter((name) => name !== owner);
  return `${owner ?? ''}${others.length > 0 ? `, steered by ${others.join(', ')}` : ''}`;
}

function bestOf({ best, hypervolume }: Summary): string {
  if (hypervolume !== null) return `hypervolume: ${figure(hypervolume)}`;
  return best ? `${best.feasible === false ? 'infeasible: ' : ''}${figure(best.fitness)}` : '';
}

function factorsOf({ profile }: Listed): string {
  const factors = Object.entries(profile?.sweep?.factors ?? {}).map(([name, levels]) => {
    const labels = levels.map((level) =>
      typeof level === 'string' ? level : JSON.stringify(level),
    );
    return `${name}=${labels.join(',')}`;
  });
  return factors.join(' ');
}

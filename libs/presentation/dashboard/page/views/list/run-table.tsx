import { rounded } from '@isoline/report';
import type { ComponentChildren } from 'preact';
import type { SortKey } from '../../../src/finding/order';
import type { ListedRow } from '../../../src/finding/views';
import { Tags } from '../../components/labels';
import { Best, RunLink, Settings } from '../../components/run-cells';
import { isLive, Progress, Status } from '../../components/states';
import { select, selection } from './selection';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

interface Column {
  readonly heading: string;
  /** It is sorted greatest first at the first click. */
  readonly isNumeric?: boolean;
  readonly cellOf: (row: ListedRow, rows: readonly ListedRow[]) => ComponentChildren;
}

const COLUMNS: Record<SortKey, Column> = {
  name: {
    heading: 'Name',
    cellOf: (row) => (
      <>
        <RunLink row={row} />
        <div class="labels">
          {row.parent && <small>fork of {row.parent.slice(0, 5)}</small>}
          <Tags tags={row.tags} />
        </div>
        {row.note && (
          <small class="excerpt" title={row.note}>
            {row.note}
          </small>
        )}
      </>
    ),
  },
  status: {
    heading: 'Status',
    cellOf: (row) => (
      <>
        <Status row={row} />
        {isLive(row) && <Progress row={row} />}
      </>
    ),
  },
  problem: {
    heading: 'Problem',
    cellOf: (row) => (
      <>
        <strong>{row.kind || (row.runs && 'several')}</strong>{' '}
        <small>{row.problem || row.message}</small>
        <Settings row={row} />
      </>
    ),
  },
  strategy: {
    heading: 'Strategy',
    cellOf: ({ runs, strategy }) =>
      runs ? `sweep, ${rounded(runs.concluded)} of ${rounded(runs.all)} runs` : strategy,
  },
  seed: { heading: 'Seed', isNumeric: true, cellOf: ({ seed }) => seed },
  evaluations: {
    heading: 'Evaluations',
    isNumeric: true,
    cellOf: (row) => rounded(row.evaluations),
  },
  best: {
    heading: 'Best',
    isNumeric: true,
    cellOf: (row, rows) => <Best row={row} among={rows} />,
  },
  started: {
    heading: 'Started',
    isNumeric: true,
    cellOf: ({ createdAt }) => <small>{WHEN.format(new Date(createdAt))}</small>,
  },
};

interface Props {
  readonly rows: readonly ListedRow[];
  /** A column's key, after a minus for the greatest first. */
  readonly order: string;
  readonly onOrder: (order: string) => void;
}

export function RunTable({ rows, order, onOrder }: Props) {
  const selected = selection.use();
  const columns = Object.entries(COLUMNS);
  const checkbox = (own: readonly ListedRow[], label: string) => (
    <input
      type="checkbox"
      aria-label={label}
      checked={own.every(({ id }) => selected.has(id))}
      onChange={({ currentTarget }) => select(own, currentTarget.checked)}
    />
  );
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            <td>{checkbox(rows, 'Select all on this page')}</td>
            {columns.map(([key, { heading, isNumeric }]) => {
              const [first, second] = isNumeric ? [`-${key}`, key] : [key, `-${key}`];
              return (
                <th
                  key={key}
                  class={isNumeric ? 'number' : undefined}
                  aria-sort={
                    order === key ? 'ascending' : order === `-${key}` ? 'descending' : undefined
                  }
                >
                  <button class="plain" onClick={() => onOrder(order === first ? second : first)}>
                    {heading}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td>{checkbox([row], `Select ${row.name ?? row.id}`)}</td>
              {columns.map(([key, { isNumeric, cellOf }]) => (
                <td key={key} class={isNumeric ? 'number' : undefined} data-column={key}>
                  {cellOf(row, rows)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

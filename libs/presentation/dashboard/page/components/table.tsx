import { formatOfFitness } from '@isoline/charts';
import { rounded } from '@isoline/report';
import type { ComponentChildren } from 'preact';
import type { TableCell, TablePage } from '../../src/table-views';
import { useResource } from '../state/resource';
import { useParameter } from '../state/route';
import { Button } from './button';
import { Loaded } from './states';

interface Props {
  readonly path: string;
  readonly version: unknown;
  /** What the rows are, in the plural. */
  readonly noun: string;
  /** Shows a row's first cell, which leads to more. */
  readonly children: (id: TableCell) => ComponentChildren;
}

/** A table that the server sorts and pages. Its order, its group and its page are kept in the address. */
export function Table({ path, version, noun, children: showId }: Props) {
  const [sort, setSort] = useParameter('sort');
  const [group, setGroup] = useParameter('group');
  const [pageText, setPageText] = useParameter('page');
  const page = /^[1-9]\d{0,8}$/.test(pageText) ? Number(pageText) : 1;
  const query = new URLSearchParams({ sort, group, page: String(page) });
  const resource = useResource<TablePage>(`${path}?${query}`, version);
  const turnTo = (to: number): void => setPageText(to === 1 ? '' : String(to));

  return (
    <Loaded resource={resource} waiting={`Reading the ${noun}…`}>
      {(table) => {
        const { query: answered, all, matching, from, pages, groups, rows } = table;
        if (all === 0) return <p class="note">There are no {noun} to show yet.</p>;
        const isBusy = answered.sort !== sort || answered.group !== group || answered.page !== page;
        const current = Math.min(page, pages);
        return (
          <>
            <div class="controls table-controls">
              {groups.length > 0 && (
                <label>
                  Show
                  <select
                    value={group}
                    onChange={({ currentTarget }) => (setGroup(currentTarget.value), turnTo(1))}
                  >
                    {[{ key: '', label: 'All', count: all }, ...groups].map(
                      ({ key, label, count }) => (
                        <option key={key} value={key}>{`${label} (${rounded(count)})`}</option>
                      ),
                    )}
                  </select>
                </label>
              )}
              <p class="note" role="status">
                {isBusy
                  ? `Reading the ${noun}…`
                  : `${rounded(Math.min(matching, from + 1))} to ${rounded(from + rows.length)} of ${rounded(matching)}`}
              </p>
              <Button isDisabled={current === 1} onClick={() => turnTo(current - 1)}>
                Previous
              </Button>
              <Button isDisabled={current === pages} onClick={() => turnTo(current + 1)}>
                Next
              </Button>
            </div>
            <div class="table paged" aria-busy={isBusy}>
              <Rows
                table={table}
                sort={sort}
                onSort={(to) => (setSort(to), turnTo(1))}
                showId={showId}
              />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Rows(props: {
  table: TablePage;
  sort: string;
  onSort: (sort: string) => void;
  showId: Props['children'];
}) {
  const { table, sort, onSort, showId } = props;
  const columns = table.columns.map((column, index) => {
    const numbers = table.rows.map((row) => row[index]).filter((cell) => typeof cell === 'number');
    const alignment = index > 0 && numbers.length > 0 ? 'number' : undefined;
    return { ...column, alignment, format: formatOfFitness(numbers) };
  });
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ key, heading, alignment }) => {
            // A third press gives the table its own order back.
            const [order, next] =
              sort === key
                ? (['ascending', `-${key}`] as const)
                : sort === `-${key}`
                  ? (['descending', ''] as const)
                  : [undefined, key];
            return (
              <th key={key} class={alignment} aria-sort={order}>
                <button onClick={() => onSort(next)}>{heading}</button>
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {table.rows.map(([id, ...cells]) => (
          <tr key={id}>
            <th scope="row">{showId(id)}</th>
            {cells.map((cell, index) => {
              const { key, alignment, format } = columns[index + 1];
              return (
                <td key={key} class={alignment} title={cell === null ? undefined : String(cell)}>
                  {typeof cell === 'number' ? format(cell) : (cell ?? '–')}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import { rounded } from '@isoline/report';
import { useState } from 'preact/hooks';
import type { Listing } from '../../../src/finding/views';
import { Button } from '../../components/button';
import { Loaded } from '../../components/states';
import { useResource, useTick } from '../../state/resource';
import { useParameter, useTitle } from '../../state/route';
import { RunTable } from './run-table';
import { SelectionBar } from './selection';

export function List() {
  useTitle('Runs');
  const [query, setQuery] = useParameter('q');
  const [order, setOrder] = useParameter('sort');
  const [page, setPage] = useParameter('page');
  const [removals, setRemovals] = useState(0);
  const search = new URLSearchParams({ q: query, sort: order, page: page || '1' });
  const listing = useResource<Listing>(`runs?${search}`, `${useTick(1000)} ${removals}`);
  return (
    <>
      <header class="heading">
        <h1>Runs and sweeps</h1>
        <div class="controls">
          <input
            type="search"
            aria-label="Search"
            placeholder="Words, k = 2, tag = pilot"
            maxLength={200}
            value={query}
            onInput={({ currentTarget }) => (setPage(''), setQuery(currentTarget.value))}
          />
          <a class="button primary" href="#/new">
            Start a run
          </a>
        </div>
      </header>
      <SelectionBar onRemove={() => setRemovals((count) => count + 1)} />
      <Loaded resource={listing} waiting="Listing the runs…">
        {(data) =>
          data.matching > 0 ? (
            <div class="panel list">
              <RunTable
                rows={data.rows}
                order={order || '-started'}
                onOrder={(order) => (setPage(''), setOrder(order))}
              />
              <Pager listing={data} onPage={(page) => setPage(String(page))} />
            </div>
          ) : (
            <div class="panel empty">
              <h2>{data.all > 0 ? 'Nothing matches' : 'No runs yet'}</h2>
              <p>
                {data.all > 0
                  ? (data.hint ??
                    'A row must have every word of the search, and meet every condition.')
                  : 'Start one from an example. Runs from the command line appear here too.'}
              </p>
            </div>
          )
        }
      </Loaded>
    </>
  );
}

function Pager({ listing, onPage }: { listing: Listing; onPage: (page: number) => void }) {
  const { rows, from, matching, pageSize } = listing;
  const [page, to] = [from / pageSize + 1, from + rows.length];
  return (
    <footer class="controls">
      <p class="note" role="status">
        {rounded(from + 1)} to {rounded(to)} of {rounded(matching)}
      </p>
      <Button isDisabled={from === 0} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <Button isDisabled={to === matching} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </footer>
  );
}

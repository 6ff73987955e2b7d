import { rounded } from '@isoline/report';
import { useState } from 'preact/hooks';
import { MAX_OVERLAID, type Removal } from '../../../src/finding/views';
import type { Row } from '../../../src/views';
import { postJson } from '../../client';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { isLive } from '../../components/states';
import { Observable } from '../../state/observable';
import { overlayLink } from '../../state/route';

/** The selected rows by id. They stay selected through a search, and while another view is open. */
export const selection = new Observable<ReadonlyMap<string, Row>>(new Map());

export function select(rows: readonly Row[], isSelected: boolean): void {
  const selected = new Map(selection.get());
  for (const row of rows) {
    if (isSelected) selected.set(row.id, row);
    else selected.delete(row.id);
  }
  selection.set(selected);
}

export function SelectionBar({ onRemove }: { onRemove: () => void }) {
  const rows = [...selection.use().values()];
  const [isConfirming, setConfirming] = useState(false);
  const count = rows.length;

  async function remove(): Promise<void> {
    const { removed, failures } = await postJson<Removal>('removals', {
      ids: rows.map(({ id }) => id),
    });
    select(
      rows.filter(({ id }) => removed.includes(id)),
      false,
    );
    onRemove();
    if (failures.length > 0) throw new Error(failures.join('\n'));
  }

  return (
    <div class="controls selection-bar" role="group" aria-label="Selection">
      <Button
        isDisabled={count < 2 || count > MAX_OVERLAID}
        onClick={() => (location.hash = overlayLink(rows))}
      >
        Compare
      </Button>
      <Button isDisabled={count === 0} onClick={() => setConfirming(true)}>
        Delete…
      </Button>
      <Button isDisabled={count === 0} onClick={() => select(rows, false)}>
        Clear
      </Button>
      <p class="note" role="status">
        {count === 0 ? 'None' : rounded(count)} selected
        {count > MAX_OVERLAID && `; up to ${MAX_OVERLAID} can be compared`}
      </p>
      {isConfirming && (
        <Dialog
          title={count === 1 ? 'Delete this?' : `Delete these ${rounded(count)}?`}
          verb="Delete"
          isDestructive
          onSubmit={remove}
          onClose={() => setConfirming(false)}
        >
          <ul tabIndex={0}>
            {rows.map((row) => (
              <li key={row.id}>
                <strong>{row.name}</strong> <code>{row.id}</code>
                {row.runs && `, a sweep with its ${rounded(row.runs.all)} runs`}
                {isLive(row) && ', which will be stopped'}
              </li>
            ))}
          </ul>
          <p>This cannot be undone. Forks that are not listed stay whole.</p>
        </Dialog>
      )}
    </div>
  );
}

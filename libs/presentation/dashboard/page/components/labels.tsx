import type { LabelChange } from '@isoline/lab';
import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Row } from '../../src/views';
import { postJson, runPath } from '../client';
import { Dialog } from './dialog';

/** Called once a run's labels have changed. */
export const OnLabelled = createContext<() => void>(() => undefined);

/** Each leads to the runs that have it. */
export const Tags = ({ tags }: Pick<Row, 'tags'>) => (
  <>
    {tags.map((tag) => (
      <a
        key={tag}
        class="tag"
        href={`#/?${new URLSearchParams({ q: `tag = ${JSON.stringify(tag)}` })}`}
      >
        {tag}
      </a>
    ))}
  </>
);

/** A run's tags and its note, and the way to change those and its name. A sweep's run has no labels of its own. */
export function Labels({ row }: { row: Row }) {
  // The form keeps to the labels that it was opened with, whatever a poll brings.
  const [edited, setEdited] = useState<Row>();
  return (
    <div class="labels">
      <Tags tags={row.tags} />
      {row.note && <p>{row.note}</p>}
      {!row.sweep && (
        <button class="plain link" onClick={() => setEdited(row)}>
          Edit name, tags and note
        </button>
      )}
      {edited && <LabelForm row={edited} onClose={() => setEdited(undefined)} />}
    </div>
  );
}

function LabelForm({ row, onClose }: { row: Row; onClose: () => void }) {
  const onLabelled = useContext(OnLabelled);
  async function save(fields: FormData): Promise<void> {
    const textOf = (field: string): string => (fields.get(field) as string).trim();
    // Only what was changed is sent, so that it undoes nobody else's edit.
    const changed = (field: 'name' | 'note') =>
      textOf(field) === (row[field] ?? '') ? undefined : textOf(field);
    const change: LabelChange = {
      name: changed('name'),
      note: changed('note'),
      tags: textOf('tags')
        .split(/\s*,\s*/)
        .filter(Boolean),
      untag: row.tags.filter((tag) => !fields.getAll('kept').includes(tag)),
    };
    await postJson(runPath(row.id, '/labels'), change);
    onLabelled();
  }
  return (
    <Dialog title="Name, tags and note" verb="Save" onSubmit={save} onClose={onClose}>
      <label class="field">
        Name <input name="name" defaultValue={row.name ?? ''} />
      </label>
      {row.tags.length > 0 && (
        <div class="controls" role="group" aria-label="Tags to keep">
          {row.tags.map((tag) => (
            <label key={tag}>
              <input type="checkbox" name="kept" value={tag} defaultChecked /> {tag}
            </label>
          ))}
        </div>
      )}
      <label class="field">
        New tags, separated by commas <input name="tags" />
      </label>
      <label class="field">
        Note <textarea name="note" rows={4} defaultValue={row.note ?? ''} />
      </label>
    </Dialog>
  );
}

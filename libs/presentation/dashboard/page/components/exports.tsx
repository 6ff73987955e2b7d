import { useAction } from '../state/action';
import { requestBlob, runPath } from '../client';
import { ActionStatus } from './states';

const FORMATS = { html: 'Report', csv: 'CSV', jsonl: 'JSON Lines', isoline: 'Bundle' };
/** Long enough for any browser to have begun saving. */
const KEEP_MS = 60_000;

/** @param query How a sweep's report is to compare its runs. */
export const Exports = ({ id, query = '' }: { id: string; query?: string }) => (
  <div class="controls" role="group" aria-label="Export">
    {Object.entries(FORMATS).map(([format, label]) => (
      <Export
        key={format}
        label={label}
        path={runPath(id, `/export/${format}${query}`)}
        file={`${id}.${format}`}
      />
    ))}
  </div>
);

/** Each has an action of its own, so none waits for another. */
function Export({ label, path, file }: { label: string; path: string; file: string }) {
  const action = useAction();
  // A plain link could not carry the token.
  async function save(): Promise<void> {
    const href = URL.createObjectURL(await requestBlob(path));
    Object.assign(document.createElement('a'), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  }
  return (
    <>
      <button onClick={() => action.perform(save)}>{label}</button>
      <ActionStatus action={action} />
    </>
  );
}

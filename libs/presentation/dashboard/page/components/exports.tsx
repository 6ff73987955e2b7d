import { useAction } from '../state/action';
import { request, runPath } from '../client';
import { ActionStatus } from './states';

const FORMATS = { html: 'Report', csv: 'CSV', jsonl: 'JSON Lines', isoline: 'Bundle' };
/** Long enough for any browser to have begun saving. */
const KEEP_MS = 60_000;

/** @param query How a sweep's report is to compare its runs. */
export function Exports({ id, query = '' }: { id: string; query?: string }) {
  const action = useAction();
  // A plain link could not carry the token.
  async function save(format: string): Promise<void> {
    const response = await request(runPath(id, `/export/${format}${query}`));
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement('a'), { href, download: `${id}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  }
  return (
    <div class="controls" role="group" aria-label="Export">
      {Object.entries(FORMATS).map(([format, label]) => (
        <button key={format} onClick={() => action.perform(() => save(format))}>
          {label}
        </button>
      ))}
      <ActionStatus action={action} />
    </div>
  );
}

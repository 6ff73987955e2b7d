import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new folder. They are all removed when Jest ends. */
export const scratch = (): string =>
  mkdtempSync(join(process.env.ISOLINE_SCRATCH ?? tmpdir(), 'isoline-'));

/** Writes text as it is, and anything else as JSON. Returns the path. */
export function put(folder: string, name: string, contents: unknown): string {
  const path = join(folder, name);
  writeFileSync(
    path,
    typeof contents === 'string' || contents instanceof Uint8Array
      ? contents
      : JSON.stringify(contents),
  );
  return path;
}

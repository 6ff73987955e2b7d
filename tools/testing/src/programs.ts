import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** With the programs that `npm run programs` got. */
export const PATH = [process.env.PATH, resolve('.cache/programs/bin')].join(delimiter);

export const pathOf = (program: string): string | undefined =>
  PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));

/** Whether a suite can run. If not, says so and how to enable it; with CI=true that is a failure. */
export function has(suite: string, ...programs: string[]): boolean {
  const missing = programs.filter((program) => !pathOf(program));
  if (missing.length === 0) return true;
  const message = `Skipped "${suite}": it needs ${missing.join(', ')}. Put them on PATH, or see what "npm run programs" says.`;
  if (process.env.CI === 'true') throw new Error(message);
  process.stderr.write(`${message}\n`);
  return false;
}

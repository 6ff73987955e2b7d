import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the tests one folder for their files, and removes it at the end. */
export default function setUp() {
  const folder = (process.env.ISOLINE_SCRATCH = mkdtempSync(join(tmpdir(), 'isoline-tests-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
}

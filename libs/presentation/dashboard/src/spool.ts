import { randomUUID } from 'node:crypto';
import { open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';

/**
 * Writes all the parts to a temporary file, and then streams that. A response that has begun can
 * only break off, and the page would never learn why.
 */
export async function spooled(
  parts: AsyncIterable<string | Uint8Array>,
  signal: AbortSignal,
): Promise<ReadableStream> {
  const path = join(tmpdir(), `isoline-export-${randomUUID()}`);
  try {
    await writeFile(path, parts, { flag: 'wx', mode: 0o600, signal });
    return Readable.toWeb((await open(path)).createReadStream()) as ReadableStream;
  } finally {
    await rm(path, { force: true });
  }
}

import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { observer } from '@isoline/observability';
import { Connection } from './connection';
import { labMethods } from './labs';
import { searchMethods } from './searches';

const GRACE_MS = 5000;

/** Serves the library on the standard streams. When the client goes, its runs are interrupted, and can be resumed. */
export async function serve(): Promise<never> {
  const connection = new Connection({ ...searchMethods(), ...labMethods() }, write);
  const lines = createInterface({ input: process.stdin });
  lines.on('line', (line) => connection.receive(line));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => lines.close());
  await once(lines, 'close');
  // A call that cannot be cancelled, such as a long analysis, has nobody left to answer.
  await Promise.race([connection.close(), setTimeout(GRACE_MS)]);
  await observer.close();
  process.stdout.uncork();
  process.exit();
}

/** The items of a long stream go out together, and not in a system call each. */
function write(text: string): void {
  const { stdout } = process;
  if (stdout.writableCorked === 0) {
    stdout.cork();
    process.nextTick(() => stdout.uncork());
  }
  stdout.write(text);
}

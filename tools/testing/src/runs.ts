import { join } from 'node:path';
import { collect } from './waiting';

/** Extrema selection on the landscape of Stewart (2001), without a stop. */
export const PAPER = {
  problem: { kind: 'nkp', n: 60, k: 12, p: 0.99 },
  selection: { strategy: 'extrema', threshold: 0.9 },
  mutation: { perBit: 0.01 },
  seed: 7,
};

/** Goes on until a test stops it. The limit only ends what a failed test leaves behind. */
export const ENDLESS = { ...PAPER, stop: { seconds: 120 } };

/** The last summary of a run that a lab has been told to start. */
export async function stopped<Summary extends { id: string }>(
  lab: { follow(run: string): AsyncIterable<Summary> },
  started: Promise<{ id: string }>,
): Promise<Summary> {
  return (await collect(lab.follow((await started).id))).at(-1)!;
}

/** A file of a run, in the store at `folder`. */
export const fileOf = (folder: string, id: string, name = 'history.log'): string =>
  join(folder, 'runs', id, name);

export interface LogRecord {
  readonly start: number;
  readonly end: number;
  readonly header: Buffer;
  readonly head: Buffer;
  readonly payload: Buffer;
}

/** Splits a log as docs/history.md describes it. The parts are views of the bytes. */
export function recordsOf(log: Buffer): LogRecord[] {
  const records: LogRecord[] = [];
  for (let start = 8; start < log.length; start = records.at(-1)!.end) {
    const headAt = start + 24;
    const payloadAt = headAt + log.readUInt32LE(start + 4);
    const end = payloadAt + log.readUInt32LE(start + 8);
    records.push({
      start,
      end,
      header: log.subarray(start, headAt),
      head: log.subarray(headAt, payloadAt),
      payload: log.subarray(payloadAt, end),
    });
  }
  return records;
}

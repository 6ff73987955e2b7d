import { createHash } from 'node:crypto';
import { IsolineError } from '@isoline/core';

/** Makes a stream of bytes that starts over when it is opened again give only what has not been read. */
export function resumedBytes(
  open: (signal: AbortSignal) => AsyncIterable<{ data: Uint8Array }>,
): (signal: AbortSignal) => AsyncGenerator<Uint8Array> {
  const read = createHash('sha256');
  let length = 0;
  return async function* (signal) {
    const [before, again] = [read.copy().digest(), createHash('sha256')];
    const check = (): void => {
      if (!again.copy().digest().equals(before))
        throw new IsolineError(
          'The export was interrupted, and its history has changed since. Export it again.',
        );
    };
    let toSkip = length;
    for await (const { data } of open(signal)) {
      again.update(data.subarray(0, toSkip));
      const fresh = data.subarray(toSkip);
      toSkip -= data.length - fresh.length;
      if (fresh.length === 0) continue;
      check();
      read.update(fresh);
      length += fresh.length;
      yield fresh;
    }
    check();
  };
}

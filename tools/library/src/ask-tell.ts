import { setImmediate } from 'node:timers/promises';
import { InputError, MAX_BATCH } from '@isoline/core';
import type { Answer, Candidate as AnyCandidate } from '@isoline/external';
import type { Candidate, Encoding, NoVariables, Objectives, Variables } from './candidate';
import { type Result, search, type SearchOptions } from './optimize';

/** A search whose loop is the caller's. */
export interface AskTell<
  Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
> {
  /** The next candidates; none once the run has finished. It rejects if the run has stopped short. */
  ask(): Promise<Candidate<Given, Coding>[]>;
  /** Each candidate is told once, in any order, before the next `ask`. NaN or `{ error }` says that its evaluation failed. */
  tell(candidate: Candidate<Given, Coding>, answer: Answer): void;
  /** Settles as `optimize` does. */
  readonly result: Promise<Result<Given, Coding, Several>>;
  /** Interrupts a run that has not finished, which would keep the process alive. */
  close(): Promise<void>;
}

export function askTell<
  const Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
>(options: SearchOptions<Given, Coding, Several>): AskTell<Given, Coding, Several> {
  const closing = new AbortController();
  /** The same genome can be asked about twice at once, so each question is an object of its own. */
  const open = new Map<Candidate<Given, Coding>, (answer: Answer) => void>();
  const unasked: Candidate<Given, Coding>[] = [];
  let wake = (): void => undefined;
  let hasEnded = false;

  const result = search<Given, Coding, Several>(
    {
      ...options,
      signal: options.signal ? AbortSignal.any([options.signal, closing.signal]) : closing.signal,
      fitness: (candidate) =>
        new Promise((resolve) => {
          const { genome, bits, variables } = candidate as AnyCandidate;
          unasked.push({ ...(bits && { genome, bits }), variables } as Candidate<Given, Coding>);
          open.set(unasked.at(-1)!, resolve);
          wake();
        }),
    },
    MAX_BATCH,
  );
  const ended = result.then(end, end);
  function end(): void {
    hasEnded = true;
    wake();
  }

  return {
    result,
    async ask() {
      if (!hasEnded && open.size > unasked.length)
        throw new InputError(
          `Tell the fitness of each candidate before you ask for more. ${open.size - unasked.length} are open.`,
        );
      if (!hasEnded && unasked.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      await setImmediate(); // The rest of the step arrives.
      return hasEnded ? result.then(() => []) : unasked.splice(0);
    },
    tell(candidate, answer) {
      const resolve = open.get(candidate);
      if (!resolve)
        throw new InputError('That is not an open candidate. Tell each one that ask gave, once.');
      open.delete(candidate);
      resolve(answer);
    },
    async close() {
      closing.abort();
      await ended;
    },
  };
}

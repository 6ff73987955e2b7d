import { setImmediate } from 'node:timers/promises';
import { InputError, MAX_BATCH } from '@isoline/core';
import type { Answer, Candidate as AnyCandidate } from '@isoline/external';
import { Demand } from '@isoline/runtime';
import type { Candidate, Encoding, NoVariables, Objectives, Variables } from './candidate';
import { type Result, search, type SearchOptions } from './optimize';

/** A search whose loop is the caller's. */
export interface AskTell<
  Given extends Variables = NoVariables,
  Coding extends Encoding = 'native',
  Several extends Objectives | undefined = undefined,
> {
  /**
   * The next candidates; none once the run has finished. It rejects if the run has stopped short.
   * With `async` it can be called while others are open. It then gives `count`, by default one or enough
   * to have `batch` open, and none if the open ones are all that the run has left to give.
   */
  ask(count?: number): Promise<Candidate<Given, Coding>[]>;
  /** Each candidate is told once, in any order, and without `async` before the next `ask`. NaN or `{ error }` says that its evaluation failed. */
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
  let isRefused = false;
  let lastAsk: Promise<unknown> = Promise.resolve();
  const demand = new Demand();
  demand.onRefusal = () => {
    isRefused = true;
    wake();
  };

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
    demand,
  );
  const ended = result.then(end, end);
  function end(): void {
    hasEnded = true;
    wake();
  }

  async function ask(given?: number): Promise<Candidate<Given, Coding>[]> {
    if (given !== undefined && !(Number.isInteger(given) && given >= 1 && given <= MAX_BATCH))
      throw new InputError(`Ask for 1 to ${MAX_BATCH} candidates, and not ${given}.`);
    const untold = (): number => open.size - unasked.length;
    if (demand.isHeeded())
      await setImmediate(); // What was told is born first.
    else if (!hasEnded && untold() > 0)
      throw new InputError(
        `Tell the fitness of each candidate before you ask for more, or search with async. ${untold()} are open.`,
      );
    const count = given ?? Math.max(1, (options.batch ?? 1) - untold());
    [demand.wanted, isRefused] = [count - unasked.length, false];
    demand.onRaise();
    while (!hasEnded && unasked.length === 0 && !(isRefused && untold() > 0))
      await new Promise<void>((resolve) => (wake = resolve));
    await setImmediate(); // The rest of the step arrives.
    demand.wanted = 0;
    if (hasEnded) return result.then(() => []);
    return unasked.splice(0, demand.isHeeded() ? count : Infinity);
  }

  return {
    result,
    ask(count) {
      const asking = lastAsk.then(() => ask(count));
      lastAsk = asking.catch(() => undefined);
      return asking;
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

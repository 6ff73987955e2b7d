import { RunFailure } from '@isoline/core';

/** So many finite numbers, or a failure that says what came instead. */
export function checked(values: Float64Array, count: number, what: string): Float64Array {
  if (values.length !== count)
    throw new RunFailure(`It gave ${values.length} ${what} where ${count} were due.`);
  for (let index = 0; index < count; index++) {
    if (!Number.isFinite(values[index]))
      throw new RunFailure(`It gave ${values[index]} among its ${what}.`);
  }
  return values;
}

export function blaming<Result>(strategy: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    blame(strategy, error);
  }
}

export function blame(strategy: string, error: unknown): never {
  throw error instanceof RunFailure
    ? new RunFailure(`The strategy ${strategy} cannot be used. ${error.message}`)
    : error;
}

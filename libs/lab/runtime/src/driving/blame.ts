import { RunFailure, type StrategyChoice } from '@isoline/core';
import { builtInOf, strategies } from '@isoline/selection';

/** A built-in strategy must not silently take over from a user's service that had its name first. */
export function refuseDisplaced(choice: StrategyChoice): void {
  if (strategies.has(choice.strategy) && !builtInOf(choice))
    throw new RunFailure(
      `This run's strategy is a service called ${choice.strategy}, and a built-in strategy now has that name. Register the service under another, and resume with --set selection.strategy=NAME.`,
    );
}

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

/** A failure whose message is written for the user, and is shown without a stack trace. */
export class IsolineError extends Error {
  override name = 'IsolineError';
}

/** The user's input is at fault: a spec, an argument, the name of a run. */
export class InputError extends IsolineError {
  override name = 'InputError';
}

/** Something that the call needs cannot be reached just now. The same call may work later. */
export class UnavailableError extends IsolineError {
  override name = 'UnavailableError';
}

/** A strategy or an evaluator gave what a run cannot use. The run fails. */
export class RunFailure extends IsolineError {
  override name = 'RunFailure';
}

/**
 * Failures that lie in what a run has recorded, so that resuming it as it is cannot help. A history
 * stores a failure as its message, so these words, which begin it, are part of the format.
 */
export const LASTING_FAILURES = {
  noise: 'The evaluator is noisy',
  outOfStep: 'The evaluator printed more numbers than it was given genomes',
  noFitness: 'Every evaluation has failed',
} as const;

export function lastingFailureIn(
  message: string | null,
): keyof typeof LASTING_FAILURES | undefined {
  // The name of a service may come first.
  const [line = ''] = message?.split('\n', 1) ?? [];
  const kinds = Object.keys(LASTING_FAILURES) as (keyof typeof LASTING_FAILURES)[];
  return kinds.find((kind) => line.includes(LASTING_FAILURES[kind]));
}

export const messageOf = (error: unknown): string =>
  (error as Error | null)?.message ?? String(error);

/** The `code` of a system error, such as ENOENT. */
export const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

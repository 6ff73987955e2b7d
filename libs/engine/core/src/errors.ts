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
  /** It lies in what the run has recorded, so to resume the run as it is cannot help. */
  readonly isFinal: boolean;

  constructor(message: string, { isFinal = false, ...options }: ErrorOptions & { isFinal?: boolean } = {}) {
    super(message, options);
    this.isFinal = isFinal;
  }
}

export const messageOf = (error: unknown): string =>
  (error as Error | null)?.message ?? String(error);

/** The `code` of a system error, such as ENOENT. */
export const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

import { IsolineError } from '@isoline/core';

/** Stored bytes are not what was written. */
export class DamageError extends IsolineError {
  override name = 'DamageError';

  constructor(
    readonly id: string,
    readonly sequence: number,
    readonly detail: string,
  ) {
    super(`The history of ${id} is damaged at commit ${sequence}: ${detail}.`);
  }
}

/** The log was removed, or never existed. */
export class GoneError extends IsolineError {
  override name = 'GoneError';

  constructor(id: string) {
    super(`${id} has been removed.`);
  }
}

/** The store is nearly full. There is still room to say so in the history. */
export class LowSpaceError extends IsolineError {
  override name = 'LowSpaceError';
}

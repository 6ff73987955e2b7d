import { InputError, IsolineError, messageOf, UnavailableError } from '@isoline/core';
import { HTTPException } from 'hono/http-exception';
import { reworded } from './wording';

export interface HttpError {
  readonly status: HTTPException['status'];
  readonly message: string;
}

/** On a 503, the page says that it is reconnecting, and retries. */
export function httpErrorOf(error: unknown): HttpError {
  const message = reworded(messageOf(error));
  if (error instanceof HTTPException) return { status: error.status, message };
  if (error instanceof InputError) return { status: 400, message };
  if (error instanceof UnavailableError) return { status: 503, message };
  return { status: error instanceof IsolineError ? 409 : 500, message };
}

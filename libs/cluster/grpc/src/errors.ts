import { InputError, IsolineError, UnavailableError } from '@isoline/core';
import { GenomeError } from '@isoline/lab';
import { type ValidationIssue, SpecError } from '@isoline/spec';
import { ClientError, type Metadata, ServerError, Status } from 'nice-grpc';
import { tlsCauseIn } from './tls';

/** Carries what a caller needs in order to say where in its own files the issue lies. */
const DETAIL = 'isoline-detail-bin';
/** Trailers hold 8 KiB in most gRPC libraries. */
const MAX_CHARACTERS = 1000;
const MAX_DETAIL_BYTES = 4000;

/** Asking again at once will not help, but an operator who mends the token will. */
export class TokenError extends IsolineError {
  override name = 'TokenError';
}

/** The token is good, and does not allow this. */
export class PermissionError extends IsolineError {
  override name = 'PermissionError';
}

/** Nothing came back, not even a refusal. */
export class SilenceError extends UnavailableError {
  constructor(peer: string, options?: ErrorOptions) {
    super(`${peer} does not answer in time.`, options);
  }
}

type Detail = {
  readonly issues?: ValidationIssue[];
  readonly index?: number;
  readonly detail?: string;
};

/** An error that is meant for the user as a gRPC status; any other as it is. */
export function toStatus(error: unknown, trailer: Metadata): unknown {
  if (!(error instanceof IsolineError)) return error;
  const { issues, index, detail } = error as Detail;
  const bytes = Buffer.from(JSON.stringify({ issues, index, detail }));
  if (bytes.length <= MAX_DETAIL_BYTES) trailer.set(DETAIL, bytes);
  const code =
    error instanceof InputError
      ? Status.INVALID_ARGUMENT
      : error instanceof UnavailableError
        ? Status.UNAVAILABLE
        : error instanceof PermissionError
          ? Status.PERMISSION_DENIED
          : Status.FAILED_PRECONDITION;
  return new ServerError(code, error.message.slice(0, MAX_CHARACTERS).toWellFormed());
}

/** The reverse. @param peer Such as "The gateway at localhost:7400". */
export function fromStatus(error: unknown, trailer: Metadata | undefined, peer: string): unknown {
  if (!(error instanceof ClientError)) return error;
  const { code, details } = error;
  const json = trailer?.get(DETAIL);
  if (code === Status.INVALID_ARGUMENT) {
    const { issues, index, detail } = JSON.parse(
      json ? Buffer.from(json).toString() : '{}',
    ) as Detail;
    if (issues) return new SpecError(issues);
    return index === undefined ? new InputError(details) : new GenomeError(index, detail!);
  }
  if (code === Status.FAILED_PRECONDITION) return new IsolineError(details);
  if (code === Status.UNAUTHENTICATED)
    return new TokenError(`${peer} refused the token.`, { cause: error });
  if (code === Status.PERMISSION_DENIED && json) return new PermissionError(details);
  if (code === Status.UNAVAILABLE && json) return new UnavailableError(details);
  if (code === Status.DEADLINE_EXCEEDED) return new SilenceError(peer, { cause: error });
  const isCut =
    code === Status.CANCELLED || (code === Status.INTERNAL && details.includes('RST_STREAM'));
  if (code === Status.UNAVAILABLE || isCut) {
    const sentences = [`${peer} cannot be reached.`, tlsCauseIn(details) ?? []].flat();
    return new UnavailableError(sentences.join(' '), { cause: error });
  }
  return new IsolineError(`${peer} failed with ${Status[code]}: ${details}`, { cause: error });
}

/** The gRPC status behind an error that `fromStatus` made. */
export function statusCodeOf(error: unknown): Status | undefined {
  const { cause } = error as Error;
  return cause instanceof ClientError ? cause.code : undefined;
}

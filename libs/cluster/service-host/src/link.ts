import type { MessagePort } from 'node:worker_threads';
import { InputError, IsolineError, RunFailure, UnavailableError } from '@isoline/core';
import { DamageError, LowSpaceError, NotFoundError } from '@isoline/history';

/** An error loses its class between threads. It gets back the first of these that it was. */
const ERRORS = [
  ...[NotFoundError, DamageError, LowSpaceError, RunFailure, UnavailableError, InputError],
  ...[IsolineError, Error],
];

/** The other thread has ended, and will not answer. */
export class ThreadEndError extends UnavailableError {}

interface SentError {
  readonly kind: number;
  readonly fields: object;
}

type Message =
  | { readonly call: number; readonly name: string; readonly args: unknown[] }
  | { readonly answer: number; readonly value?: unknown; readonly error?: SentError };

type Functions = Record<string, (...args: unknown[]) => unknown>;

/** Functions as another thread calls them. */
export type Remote<Own> = {
  readonly [Name in keyof Own]: Own[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Lets the thread at the other end of a port call `own`, and gives that thread's functions. Once the port has closed, calls fail. */
export function link<Other>(port: MessagePort, own: object = {}): Remote<Other> {
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  let calls = 0;
  let closed: Error | undefined;

  async function answer(call: number, name: string, args: unknown[]): Promise<void> {
    try {
      port.postMessage({ answer: call, value: await (own as Functions)[name](...args) });
    } catch (error) {
      port.postMessage({ answer: call, error: errorToSend(error) });
    }
  }
  port.on('message', (message: Message) => {
    if ('call' in message) return void answer(message.call, message.name, message.args);
    const caller = waiting.get(message.answer)!;
    waiting.delete(message.answer);
    if (message.error) caller.reject(errorFrom(message.error));
    else caller.resolve(message.value);
  });
  port.on('close', () => {
    closed = new ThreadEndError('The thread has ended.');
    for (const caller of waiting.values()) caller.reject(closed);
  });

  const call = (name: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (closed) return reject(closed);
      port.postMessage({ call: ++calls, name, args });
      waiting.set(calls, { resolve, reject });
    });
  return new Proxy({} as Remote<Other>, {
    // With a `then`, it would be taken for a promise.
    get: (_, name: string) =>
      name === 'then' ? undefined : (...args: unknown[]) => call(name, args),
  });
}

function errorToSend(thrown: unknown): SentError {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack } = error;
  return {
    kind: ERRORS.findIndex((Class) => error instanceof Class),
    fields: { ...(error instanceof IsolineError && error), name, message, stack },
  };
}

const errorFrom = ({ kind, fields }: SentError): Error =>
  Object.assign(Reflect.construct<[], Error>(Error, [], ERRORS[kind]), fields);

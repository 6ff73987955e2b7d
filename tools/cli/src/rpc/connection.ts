import { InputError, messageOf } from '@isoline/core';
import { decode, encode } from './wire';

/** A client's request, until it is answered. */
export interface Call {
  readonly id: number;
  /** The client has cancelled the call, or has gone. */
  readonly signal: AbortSignal;
  /** Tells the client something before the result. */
  notify(method: string, params: object): void;
  /** Asks the client something, in plain JSON, which is quicker. It stays unsettled if the call ends first. */
  request<Result>(method: string, params: object): Promise<Result>;
}

export type Methods = Readonly<Record<string, (params: never, call: Call) => unknown>>;

interface Message {
  readonly id: number;
  readonly method?: string;
  readonly params: { readonly call: number };
  readonly result?: unknown;
}

/** JSON-RPC's own code for invalid parameters, and the first of those that it leaves to a server. */
const CODES = { input: -32602, other: -32000 };

/** The server's end of JSON-RPC 2.0, a message a line. Calls run side by side, and each can ask back. */
export class Connection {
  private readonly calls = new Map<number, { abort: () => void; done: Promise<void> }>();
  private readonly requests = new Map<number, (result: never) => void>();
  private lastRequest = 0;

  constructor(
    private readonly methods: Methods,
    private readonly write: (text: string) => void,
  ) {}

  receive(line: string): void {
    if (line === '') return;
    let message: Message;
    try {
      message = decode(line) as Message;
    } catch {
      return; // Ctrl-C has cut the client's writing short, so it awaits no answer.
    }
    const { id, method, params, result } = message;
    if (method === 'cancel') this.calls.get(params.call)?.abort();
    else if (method !== undefined) this.start(id, method, params);
    else {
      this.requests.get(id)?.(result as never);
      this.requests.delete(id);
    }
  }

  /** Cancels every call, and waits for them. */
  async close(): Promise<void> {
    const calls = [...this.calls.values()];
    for (const { abort } of calls) abort();
    for (const { done } of calls) await done;
  }

  private start(id: number, method: string, params: unknown): void {
    const controller = new AbortController();
    const call: Call = {
      id,
      signal: controller.signal,
      notify: (method, params) => this.send({ method, params: { call: id, ...params } }),
      request: (method, params) =>
        new Promise((resolve) => {
          this.requests.set(++this.lastRequest, resolve);
          const request = { id: this.lastRequest, method, params: { call: id, ...params } };
          this.send(request, JSON.stringify);
        }),
    };
    const done = this.answer(method, params, call).finally(() => this.calls.delete(id));
    this.calls.set(id, { abort: () => controller.abort(), done });
  }

  private async answer(method: string, params: unknown, call: Call): Promise<void> {
    try {
      if (!Object.hasOwn(this.methods, method)) throw unknownMethod(method);
      const result = (await this.methods[method](params as never, call)) ?? null;
      this.send({ id: call.id, result });
    } catch (error) {
      const code = error instanceof InputError ? CODES.input : CODES.other;
      this.send({ id: call.id, error: { code, message: messageOf(error) } });
    }
  }

  /** The first line break ends whatever a user's module has printed. */
  private send(message: object, stringify = encode): void {
    this.write(`\n${stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}

export const unknownMethod = (name: string): InputError =>
  new InputError(
    `This isoline command has no method ${name}. Install the command and the Python package from the same release.`,
  );

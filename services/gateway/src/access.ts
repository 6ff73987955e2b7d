import { tokenCheck } from '@isoline/calls';
import { LabServiceDefinition } from '@isoline/contracts';
import { bearerOf, type Implementation } from '@isoline/grpc';
import { OPERATOR, type Store } from '@isoline/history';
import { type CallContext, ServerError, Status } from 'nice-grpc';
import { unary } from './forwarded';
import { type Caller, type Method, permit } from './permissions';
import type { Tokens } from './tokens';

/** What a handler knows beside its request: the name of the caller's token. */
export interface Named {
  readonly by: string;
}

type Handler = (request: object, context: CallContext & Named) => unknown;

/** A call under way. */
interface OpenCall {
  readonly token: string;
  readonly revocation: AbortController;
}

const revoked = (): ServerError =>
  new ServerError(Status.UNAUTHENTICATED, 'The token has been revoked.');

/** Holds every call to the permissions of its token, for as long as the call lasts. */
export class Access {
  private readonly isOperator: (token: string) => boolean;
  private readonly open = new Set<OpenCall>();

  constructor(
    operatorToken: string,
    private readonly tokens: Tokens,
    private readonly store: Store,
  ) {
    this.isOperator = tokenCheck(operatorToken);
  }

  async callerOf(token: string): Promise<Caller | undefined> {
    return this.isOperator(token)
      ? { name: OPERATOR, readOnly: false }
      : this.tokens.holderOf(token);
  }

  async endRevokedCalls(): Promise<void> {
    await Promise.all(
      [...this.open].map(async ({ token, revocation }) => {
        if (!(await this.callerOf(token))) revocation.abort(revoked());
      }),
    );
  }

  guard(
    service: Implementation<LabServiceDefinition, Named>,
  ): Implementation<LabServiceDefinition> {
    const methods = Object.keys(LabServiceDefinition.methods) as Method[];
    const handlers = methods.map((method) => {
      const stream = (request: object, context: CallContext) =>
        this.answer(method, service[method] as Handler, request, context);
      return [method, LabServiceDefinition.methods[method].responseStream ? stream : unary(stream)];
    });
    return Object.fromEntries(handlers) as Implementation<LabServiceDefinition>;
  }

  /** The responses: of a unary method, one. */
  private async *answer(
    method: Method,
    handler: Handler,
    request: object,
    context: CallContext,
  ): AsyncGenerator<unknown> {
    const token = bearerOf(context.metadata.get('authorization'));
    const caller = await this.callerOf(token);
    if (!caller) throw revoked();
    request = await permit(this.store, caller, method, request);

    const call = { token, revocation: new AbortController() };
    const { signal: revocation } = call.revocation;
    const signal = AbortSignal.any([context.signal, revocation]);
    const { requestStream, responseStream } = LabServiceDefinition.methods[method];
    this.open.add(call);
    try {
      const answer = handler(
        requestStream ? until(revocation, request as AsyncIterable<unknown>) : request,
        { ...context, signal, by: caller.name },
      );
      if (responseStream) yield* until(revocation, answer as AsyncIterable<unknown>);
      else yield await answer;
    } catch (error) {
      revocation.throwIfAborted();
      throw error;
    } finally {
      this.open.delete(call);
    }
  }
}

/** Throws where it is cut, so that a part is never taken for the whole. */
async function* until<Item>(signal: AbortSignal, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  for await (const item of items) {
    signal.throwIfAborted();
    yield item;
  }
  signal.throwIfAborted();
}

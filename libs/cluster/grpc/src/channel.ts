import { errorTypeOf, observer } from '@isoline/observability';
import {
  type CallOptions,
  type ClientMiddleware,
  type CompatServiceDefinition,
  createClientFactory,
  type Metadata,
  type NormalizedServiceDefinition,
  type RawClient,
  type TsProtoServiceDefinition,
} from 'nice-grpc';
import { deadlineMiddleware, type DeadlineOptions } from 'nice-grpc-client-middleware-deadline';
import type { Connection } from './connection';
import type { Destination } from './destination';
import { fromStatus } from './errors';
import { type CallTelemetry, instrumentCalls } from './instrumentation';
import { type Placement, Replicas } from './replicas';

export interface CallLimits {
  /** For a call with one answer. Default: 30. */
  readonly seconds?: number;
}

export type Client<Definition extends CompatServiceDefinition> = RawClient<
  NormalizedServiceDefinition<Definition>,
  CallLimits & CallTelemetry & Pick<Placement, 'shard' | 'replica'>
>;

type Options = CallOptions & CallLimits & CallTelemetry;
type Method<Answer> = (request: unknown, options: Options) => Answer;

/** A client of every replica at the destination. @param name Such as "The gateway". */
export function connect<Definition extends TsProtoServiceDefinition>(
  definition: Definition,
  name: string,
  destination: Destination,
): Client<Definition> & { readonly replicas: Replicas; close(): void } {
  const replicas = new Replicas(name, destination);
  const clientOn = clientsOf(definition, replicas.peer);
  const methods = Object.entries(definition.methods).map(([key, kind]) => {
    const on = <Answer>(connection: Connection) =>
      (clientOn(connection) as unknown as Record<string, Method<Answer>>)[key];
    const method = (request: unknown, options: Options = {}) => {
      if (kind.responseStream)
        return replicas.stream(
          (connection, signal) =>
            on<AsyncIterable<unknown>>(connection)(request, { ...options, signal }),
          options,
        );
      const start = performance.now();
      let isSent = false;
      const send = (connection: Connection): Promise<unknown> => {
        isSent = true;
        return on<Promise<unknown>>(connection)(request, options);
      };
      return replicas
        .call(send, { ...options, isOnceOnly: kind.requestStream })
        .catch((error: unknown) => {
          // A call that finds no replica passes no middleware, which would count it.
          const seconds = (performance.now() - start) / 1000;
          const name = `${definition.name}/${kind.name}`;
          if (!isSent) observer.countCall?.(name, options.part ?? '', seconds, errorTypeOf(error));
          throw error;
        });
    };
    return [key, method];
  });
  return {
    ...(Object.fromEntries(methods) as Client<Definition>),
    replicas,
    close: () => replicas.close(),
  };
}

/** For each connection, a client whose calls carry the token, have a deadline, and fail with Isoline's errors. */
function clientsOf<Definition extends CompatServiceDefinition>(
  definition: Definition,
  peer: string,
): (connection: Connection) => Client<Definition> {
  const clients = new WeakMap<Connection, Client<Definition>>();
  return (connection) => {
    if (!clients.has(connection)) {
      const client = createClientFactory()
        .use(deadlineMiddleware)
        .use(callConventions(connection, peer))
        .use(instrumentCalls)
        .create(definition, connection.channel);
      clients.set(connection, client);
    }
    return clients.get(connection)!;
  };
}

function callConventions(
  connection: Connection,
  peer: string,
): ClientMiddleware<CallLimits, DeadlineOptions> {
  return async function* (call, { seconds = 30, signal, ...options }) {
    let trailer: Metadata | undefined;
    try {
      return yield* call.next(call.request, {
        ...options,
        signal: signal ? AbortSignal.any([signal, connection.signal]) : connection.signal,
        metadata: connection.metadata(options.metadata),
        deadline: call.requestStream || call.responseStream ? undefined : 1000 * seconds,
        onTrailer: (given) => (trailer = given),
      });
    } catch (error) {
      throw fromStatus(error, trailer, peer);
    }
  };
}

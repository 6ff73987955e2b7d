import { BlockList, isIPv6 } from 'node:net';
import {
  ServerCredentials,
  ServerInterceptingCall,
  type ServerInterceptor,
  status,
} from '@grpc/grpc-js';
import { tokenCheck } from '@isoline/calls';
import { DESCRIPTORS } from '@isoline/contracts';
import { InputError, IsolineError, messageOf } from '@isoline/core';
import { observer, type Trace } from '@isoline/observability';
import {
  createServer,
  ServerError,
  type ServerMiddleware,
  type ServiceImplementation,
  Status,
  type CompatServiceDefinition,
} from 'nice-grpc';
import { HealthDefinition, HealthServiceImpl, HealthState } from 'nice-grpc-server-health';
import { ServerReflection, ServerReflectionService } from 'nice-grpc-server-reflection';
import pTimeout from 'p-timeout';
import { TRANSPORT_OPTIONS } from './connection';
import { ADDRESS, checkAddress, withoutBrackets } from './destination';
import { toStatus } from './errors';
import { instrumentHandlers, traceOf } from './instrumentation';

/** Clients make their calls again, and open their streams again. */
const GRACE_SECONDS = 2;
/** A client that has vanished leaves a connection behind. */
const IDLE_CONNECTION_MS = 300_000;

export interface ListenOptions {
  /** HOST:PORT. Port 0 takes any free one. */
  readonly address: string;
  /** Callers must give it. Without one, the server listens only on loopback. */
  readonly token?: string;
  /** Whether a caller that gives another token is let in all the same. */
  readonly admits?: (token: string) => Promise<boolean>;
  /** In PEM. */
  readonly tls?: { readonly certificate: Buffer; readonly key: Buffer };
  /** Is told of a failure that was not meant for the caller. */
  readonly onError?: (error: unknown, method: string, trace?: Trace) => void;
}

export interface Server {
  readonly address: string;
  /** Takes no new calls, and cuts those that have not ended within so many seconds. Default: 2. */
  close(options?: { graceSeconds?: number }): Promise<void>;
}

export type Implementation<
  Definition extends CompatServiceDefinition,
  Context = object,
> = ServiceImplementation<Definition, Context>;

type Named = CompatServiceDefinition & { fullName: string };
type Service<Definition extends Named> = readonly [Definition, Implementation<Definition>];

/** Serves health and reflection, which need no token, and the services that are given. */
export async function listen<Definition extends Named, Second extends Named>(
  { address, token, admits, tls, onError }: ListenOptions,
  service?: Service<Definition>,
  second?: Service<Second>,
): Promise<Server> {
  checkAddress(address);
  const { host } = ADDRESS.exec(address)!.groups!;
  if (!token && !isLoopback(host))
    throw new InputError(`To listen on ${address}, beyond loopback, a service needs a token.`);

  await observer.startTracing();
  const server = createServer({
    // Channelz stays on, since without it grpc-js does not know which connections to cut.
    ...TRANSPORT_OPTIONS,
    'grpc.max_concurrent_streams': 4096,
    'grpc.max_connection_idle_ms': IDLE_CONNECTION_MS,
    interceptors: token ? [requireToken(token, admits)] : [],
  });
  const health = HealthState();
  server.add(HealthDefinition, HealthServiceImpl(health));
  const services = [service, second].filter(Boolean) as Service<Named>[];
  const names = [HealthDefinition.fullName, ...services.map(([{ fullName }]) => fullName)];
  const reflection = ServerReflection(Buffer.from(DESCRIPTORS, 'base64'), names);
  server.add(ServerReflectionService, reflection);
  // Many clients know it only by its earlier name. The messages are the same.
  const method = ServerReflectionService.serverReflectionInfo;
  const earlier = {
    serverReflectionInfo: { ...method, path: method.path.replace('.v1.', '.v1alpha.') },
  };
  server.add(earlier as typeof ServerReflectionService, reflection);
  for (const [definition, implementation] of services) {
    server.with(errorsToStatuses(onError)).with(instrumentHandlers).add(definition, implementation);
    health.setStatus('healthy', definition.fullName);
  }

  const credentials =
    tls &&
    ServerCredentials.createSsl(null, [{ cert_chain: tls.certificate, private_key: tls.key }]);
  const port = await server.listen(address, credentials).catch((error: unknown) => {
    throw new IsolineError(`Cannot listen on ${address}: ${messageOf(error)}`);
  });
  return {
    address: `${host}:${port}`,
    async close({ graceSeconds = GRACE_SECONDS } = {}) {
      health.setStatus('unhealthy');
      await pTimeout(server.shutdown(), { milliseconds: 1000 * graceSeconds, message: false });
      server.forceShutdown();
    },
  };
}

export function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  const address = withoutBrackets(host);
  return address === 'localhost' || loopback.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** The token in a call's `authorization` metadata. */
export const bearerOf = (authorization = ''): string =>
  /^Bearer (.+)$/.exec(authorization)?.[1] ?? '';

/** Refuses a call on its metadata, before any of its message is read. */
function requireToken(token: string, admits: ListenOptions['admits']): ServerInterceptor {
  const isOwn = tokenCheck(token);
  const refusal = { code: status.UNAUTHENTICATED, details: 'The token is wrong or missing.' };
  return ({ path }, call) =>
    new ServerInterceptingCall(call, {
      start: (next) =>
        next({
          onReceiveMetadata(metadata, proceed) {
            const given = bearerOf(metadata.get('authorization')[0]?.toString());
            if (path.startsWith('/grpc.') || isOwn(given)) return proceed(metadata);
            Promise.resolve(admits?.(given)).then(
              (isAdmitted) => (isAdmitted ? proceed(metadata) : call.sendStatus(refusal)),
              (error: unknown) =>
                call.sendStatus({ code: status.UNAVAILABLE, details: messageOf(error) }),
            );
          },
        }),
    });
}

function errorsToStatuses(onError: ListenOptions['onError']): ServerMiddleware {
  return async function* (call, context) {
    try {
      return yield* call.next(call.request, context);
    } catch (thrown) {
      const error = toStatus(thrown, context.trailer);
      if (error instanceof ServerError || context.signal.aborted) throw error;
      onError?.(error, call.method.path, traceOf(context));
      throw new ServerError(Status.INTERNAL, messageOf(error).slice(0, 1000).toWellFormed());
    }
  };
}

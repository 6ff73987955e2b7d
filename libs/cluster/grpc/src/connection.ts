import { setMaxListeners } from 'node:events';
import { type Channel, connectivityState } from '@grpc/grpc-js';
import { ClientError, createChannel, createClient, Metadata, Status } from 'nice-grpc';
import { HealthDefinition } from 'nice-grpc-server-health';
import type { Destination, Endpoint } from './destination';
import { securityOf } from './tls';

/** A data file of 256 MiB fits. */
const MAX_MESSAGE_BYTES = 300 << 20;

/** For both ends. */
export const TRANSPORT_OPTIONS = {
  'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
  'grpc-node.max_session_memory': Number.MAX_SAFE_INTEGER,
  // Room for a step of 128 runs. With much more, a probe could wait for seconds behind data on a slow link.
  'grpc-node.flow_control_window': 256 << 10,
};

/**
 * A channel to one replica, and what probes have shown of it. A probe is a health check, to which
 * any answer will do, a refusal too. HTTP/2's pings would not: servers limit them, and grpc-js ends
 * every call when it pings a server that is shutting down.
 */
export class Connection {
  readonly channel: Channel;
  /** How many probes in a row were due and brought no sign of life. */
  missed = 0;
  /** Why the last probe did not reach the replica. */
  failure: ClientError | undefined;
  isProbing = false;
  private hasAnswered = false;
  private readonly health;
  private readonly closing = new AbortController();

  constructor(
    readonly endpoint: Endpoint,
    private readonly destination: Destination,
  ) {
    const { address, host, port } = endpoint;
    const { credentials, options } = securityOf(host, destination.tls);
    this.channel = createChannel(`ipv${address.startsWith('[') ? 6 : 4}:${address}`, credentials, {
      ...TRANSPORT_OPTIONS,
      ...options,
      'grpc.default_authority': `${host}:${port}`,
      // Otherwise a new channel would share the socket of the silent one that it replaces.
      'grpc.use_local_subchannel_pool': 1,
      'grpc.initial_reconnect_backoff_ms': 100,
      'grpc.max_reconnect_backoff_ms': 1000,
      'grpc.enable_retries': 0,
      'grpc.enable_channelz': 0,
      'grpc.enable_http_proxy': 0,
    });
    this.health = createClient(HealthDefinition, this.channel);
    setMaxListeners(0, this.signal);
  }

  /** Aborts when it closes, to end the calls that are still on it. */
  get signal(): AbortSignal {
    return this.closing.signal;
  }

  get isConnected(): boolean {
    return this.hasAnswered && this.channel.getConnectivityState(false) === connectivityState.READY;
  }

  /** What every call carries. */
  metadata(given?: Metadata): Metadata {
    const { token } = this.destination;
    return token ? Metadata(given).set('authorization', `Bearer ${token}`) : Metadata(given);
  }

  /** One at a time. It lasts for as long as the replica is silent. */
  async probe(): Promise<void> {
    this.isProbing = true;
    this.failure = await this.health
      .check({ service: '' }, { metadata: this.metadata(), signal: this.signal })
      .then(
        () => undefined,
        (error: unknown) =>
          error instanceof ClientError && error.code === Status.UNAVAILABLE ? error : undefined,
      );
    this.isProbing = false;
    this.hasAnswered = !this.failure;
    // A replica that is shutting down refuses new connections while it finishes its calls.
    const isAlive = !this.failure || this.failure.details.includes('ECONNREFUSED');
    if (isAlive) this.missed = 0;
    else this.missed++;
  }

  close(): void {
    this.closing.abort();
    this.channel.close();
  }
}

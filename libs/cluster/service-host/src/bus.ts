import { Activity } from '@isoline/contracts';
import { messageOf, UnavailableError } from '@isoline/core';
import type { Entry } from '@isoline/history';
import { type Trace, TRACE_HEADER } from '@isoline/observability';
import { AckPolicy, type Consumer, jetstream, jetstreamManager } from '@nats-io/jetstream';
import {
  connect,
  type ConnectionOptions,
  headers,
  type NatsConnection,
  type PublishOptions,
} from '@nats-io/transport-node';
import pTimeout from 'p-timeout';
import type { ServiceContext } from './lifecycle';
import type { ServiceSettings } from './settings';
import { declareConsumer, declareStreams, RUNS, SERVICES, STREAMS, WORK } from './streams';

/** For any answer from NATS. A node that takes longer is given up for another, which costs little. */
const TIMEOUT_MS = 1500;

/** What is not yet sent is dropped past this, since everything on the bus can be had from the store. */
const MAX_UNFLUSHED_BYTES = 32 << 20;

/** They count towards the size of a message. */
const HEADER_BYTES = 256;

export interface Message {
  readonly subject: string;
  readonly data: Uint8Array;
  readonly trace: Trace | undefined;
}

/** NATS. Nothing depends on a message arriving, so a service starts and works on while the bus is down. */
export class Bus {
  private connection: NatsConnection | undefined;
  private isUp = false;
  private unflushed = 0;
  private readonly consumers = new Map<string, Consumer>();
  private readonly activity = new Map<string, Activity & { subject: string }>();

  constructor(private readonly context: ServiceContext) {
    context.repeat('reach NATS', 500, () => this.stayConnected());
    context.repeat('publish', 1000, () => this.flush());
    context.closeOnStop({
      close: () =>
        pTimeout(this.flush(), { milliseconds: 1000, message: false }).finally(() =>
          this.connection?.close(),
        ),
    });
  }

  /** Tells the runners that a run needs one. Of messages with the same key, one in three seconds counts. */
  enqueue(id: string, { key, trace }: { key?: string; trace?: Trace } = {}): void {
    const options = withHeaders({ 'Nats-Msg-Id': key, [TRACE_HEADER]: trace });
    if (this.isUp && !this.connection!.isClosed())
      this.connection!.publish(`${WORK}.${id}`, undefined, options);
  }

  /** For commits that are durable. The last of them carries the trace. */
  announce(id: string, entries: readonly Entry[], trace?: Trace): void {
    for (const entry of entries)
      this.publish(`${RUNS}.${id}`, entry.head, entry === entries.at(-1) ? trace : undefined);
  }

  /** Adds to what the service will next say that it has done. */
  count(
    event: 'landscape.generated' | 'evaluation.evaluated' | 'selection.weighed',
    part: string,
    genomes: number,
    times = 1,
  ): void {
    const key = `${event} ${part}`;
    const activity = this.activity.get(key) ?? {
      subject: `${SERVICES}.${event}`,
      part,
      count: 0,
      genomes: 0,
    };
    activity.count += times;
    activity.genomes += genomes;
    this.activity.set(key, activity);
  }

  /** At most so many runs that need a runner, as they come within a second. */
  async *dequeue(max: number): AsyncGenerator<{ id: string; trace: Trace | undefined }> {
    for await (const { subject, trace } of this.take('work', 'runners', max))
      yield { id: subject.slice(WORK.length + 1), trace };
  }

  /** At most so many of the events that telemetry has not had, as they come within a second. */
  events(max: number): AsyncGenerator<Message> {
    return this.take('events', 'telemetry', max);
  }

  /** How many runs wait for a runner. */
  async queueDepth(): Promise<number> {
    return (await (await this.manager()).streams.info(STREAMS.work.name)).state.messages;
  }

  /** How many events wait for telemetry. */
  async consumerLag(): Promise<number> {
    const { consumers } = await this.manager();
    return (await consumers.info(STREAMS.events.name, 'telemetry')).num_pending;
  }

  private async *take(
    stream: keyof typeof STREAMS,
    name: string,
    max: number,
  ): AsyncGenerator<Message> {
    try {
      const consumer = this.consumers.get(name) ?? (await this.consumerOf(stream, name));
      // An operator may have set a limit, and 0 is none.
      const max_messages = Math.min(max, (await consumer.info(true)).config.max_batch || max);
      for await (const message of await consumer.fetch({ max_messages, expires: 1000 })) {
        if (stream === 'work') message.ack();
        const { subject, data, headers } = message;
        yield { subject, data, trace: headers?.get(TRACE_HEADER) || undefined };
      }
    } catch (error) {
      this.consumers.delete(name);
      throw error;
    }
  }

  private async consumerOf(stream: keyof typeof STREAMS, name: string): Promise<Consumer> {
    const connection = this.connected();
    const manager = await this.declareStreams(connection);
    const ack = stream === 'work' ? AckPolicy.Explicit : AckPolicy.None;
    const info = await declareConsumer(manager, STREAMS[stream].name, name, ack);
    const consumer = jetstream(connection).consumers.getConsumerFromInfo(info);
    this.consumers.set(name, consumer);
    return consumer;
  }

  private manager(connection = this.connected()) {
    return jetstreamManager(connection, { timeout: TIMEOUT_MS, checkAPI: false });
  }

  private connected(): NatsConnection {
    if (!this.isUp) throw new UnavailableError('NATS cannot be reached.');
    return this.connection!;
  }

  private publish(subject: string, data: Uint8Array, trace?: Trace): void {
    const fits =
      data.length + HEADER_BYTES < (this.connection?.info?.max_payload ?? 0) &&
      this.unflushed < MAX_UNFLUSHED_BYTES;
    if (!this.isUp || !fits || this.connection!.isClosed()) return;
    this.unflushed += data.length;
    this.connection!.publish(subject, data, withHeaders({ [TRACE_HEADER]: trace }));
  }

  private async flush(): Promise<void> {
    for (const activity of this.activity.values())
      this.publish(activity.subject, Activity.encode(activity).finish());
    this.activity.clear();
    if (this.isUp) await this.connection!.flush();
    this.unflushed = 0;
  }

  /** One connection's life. Each new one declares the streams, since the server may have lost them. */
  private async stayConnected(): Promise<void> {
    const connection = (this.connection = await connect(optionsOf(this.context.settings)));
    try {
      await this.declareStreams(connection);
      this.isUp = true;
      this.context.log.info('Connected to NATS');
      throw new UnavailableError(messageOf((await connection.closed()) ?? 'the connection closed'));
    } finally {
      this.isUp = false;
      this.consumers.clear();
      await connection.close();
    }
  }

  private async declareStreams(connection: NatsConnection) {
    const manager = await this.manager(connection);
    const isClustered = Boolean(connection.info?.cluster);
    await declareStreams(manager, isClustered, (message) => this.context.log.warn(message));
    return manager;
  }
}

function withHeaders(values: Record<string, string | undefined>): PublishOptions {
  const options: PublishOptions = {};
  for (const [name, value] of Object.entries(values))
    if (value) (options.headers ??= headers()).set(name, value);
  return options;
}

/** The client takes no credentials from a URL. `user:password@` and `token@` are read as NATS's own tools read them. */
export function optionsOf({
  NATS_URL,
  NATS_CA,
}: Pick<ServiceSettings, 'NATS_URL' | 'NATS_CA'>): ConnectionOptions {
  const urls = NATS_URL.split(',').map((url) => new URL(url));
  const [user, pass] = [urls[0].username, urls[0].password].map(decodeURIComponent);
  return {
    servers: urls.map(({ host }) => host),
    ...(pass ? { user, pass } : user && { token: user }),
    ...((NATS_CA ?? urls[0].protocol === 'tls:') && { tls: { ca: NATS_CA?.toString() } }),
    reconnect: false,
    timeout: TIMEOUT_MS,
    pingInterval: TIMEOUT_MS,
  };
}

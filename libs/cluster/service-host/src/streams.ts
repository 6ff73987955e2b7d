import {
  type AckPolicy,
  type ConsumerInfo,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  RetentionPolicy,
  StorageType,
  type StreamConfig,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';

export const WORK = 'isoline.work';
export const RUNS = 'isoline.runs';
export const SERVICES = 'isoline.services';

/** The fewest that survive the loss of a node. */
const REPLICAS = 3;

/** Only options that NATS 2.9 has. */
export const STREAMS = {
  // One message for each run at most, so the queue is never longer than there are runs.
  work: {
    name: 'ISOLINE_WORK',
    subjects: [`${WORK}.>`],
    retention: RetentionPolicy.Workqueue,
    max_msgs_per_subject: 1,
    duplicate_window: nanos(3000),
  },
  events: {
    name: 'ISOLINE_EVENTS',
    subjects: [`${RUNS}.>`, `${SERVICES}.>`],
    max_age: nanos(3_600_000),
    max_bytes: 256 << 20,
  },
} satisfies Record<string, Partial<StreamConfig>>;

/** A stream that is there stays as an operator has made it, except that on a cluster a lone copy gets replicas. */
export async function declareStreams(
  { streams }: JetStreamManager,
  isClustered: boolean,
  warn: (message: string) => void,
): Promise<void> {
  for (const wanted of Object.values(STREAMS)) {
    const add = (num_replicas: number) =>
      streams.add({ ...wanted, storage: StorageType.File, num_replicas });
    const { config } = await streams
      .info(wanted.name)
      .catch(
        when(JetStreamApiCodes.StreamNotFound, () =>
          isClustered ? add(REPLICAS).catch(when(undefined, () => add(1))) : add(1),
        ),
      );
    if (isClustered && config.num_replicas === 1)
      await streams
        .update(wanted.name, { num_replicas: REPLICAS })
        .catch(when(undefined, ({ message }) => warn(`${wanted.name} has one copy: ${message}`)));
  }
}

/** One that is there stays as it is. NATS 2.10 and later refuse to add it again once it has been edited. */
export const declareConsumer = (
  { consumers }: JetStreamManager,
  stream: string,
  name: string,
  ack_policy: AckPolicy,
): Promise<ConsumerInfo> =>
  consumers
    .info(stream, name)
    .catch(
      when(JetStreamApiCodes.ConsumerNotFound, () =>
        consumers.add(stream, { durable_name: name, ack_policy }),
      ),
    );

/** Handles JetStream's refusal with this code, or with any. A lack of an answer is no refusal. */
const when =
  <Result>(code: number | undefined, handle: (refusal: Error) => Result) =>
  (error: unknown): Result => {
    if (error instanceof JetStreamApiError && (code ?? error.code) === error.code)
      return handle(error);
    throw error;
  };

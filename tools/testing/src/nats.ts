import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import getPort from 'get-port';
import { type StartedServer, startServer } from './servers';
import { until } from './waiting';

/** Three nodes of one NATS cluster. Each is named by its index. */
export async function startNatsCluster(): Promise<StartedServer[]> {
  const routes: string[] = [];
  while (routes.length < 3) routes.push(`nats://127.0.0.1:${await getPort({ host: '127.0.0.1' })}`);
  return Promise.all(
    routes.map((route, index) => {
      const words = `-n ${index} --cluster_name lab --cluster ${route} --routes ${routes.join()}`;
      return startServer('nats-server', words.split(' '));
    }),
  );
}

/** Waits until the stream has a leader, and its other copies have caught up. */
export async function streamOf(
  nodes: readonly StartedServer[],
  name: string,
): Promise<{ leader: StartedServer; replicas: number }> {
  const connection = await connect({ servers: nodes.map(({ address }) => address) });
  const { streams } = await jetstreamManager(connection, { checkAPI: false, timeout: 1000 });
  return until(async () => {
    const { cluster } = await streams.info(name).catch(() => ({ cluster: undefined }));
    const { leader, replicas = [] } = cluster ?? {};
    if (!leader || replicas.some(({ current }) => !current)) return undefined;
    return { leader: nodes[Number(leader)], replicas: 1 + replicas.length };
  }).finally(() => connection.close());
}

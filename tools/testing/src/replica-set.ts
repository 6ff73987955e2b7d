import { MongoClient } from 'mongodb';
import { type StartedServer, startServer } from './servers';
import { until } from './waiting';

/** Three MongoDB servers on loopback, which elect a primary. */
export class ReplicaSet {
  private constructor(private readonly servers: readonly StartedServer[]) {}

  /** @param settings Those of the set's configuration, such as `electionTimeoutMillis`. */
  static async start(settings: object = {}): Promise<ReplicaSet> {
    const words = ['--replSet', 'lab', '--oplogSize', '256'];
    const servers = await Promise.all([0, 1, 2].map(() => startServer('mongod', words)));
    await Promise.all(servers.map((server) => ask(server, { ping: 1 })));
    const members = servers.map(({ address }, _id) => ({ _id, host: address }));
    await ask(servers[0], { replSetInitiate: { _id: 'lab', members, settings } });
    const set = new ReplicaSet(servers);
    await until(async () => (await set.states()).filter(Boolean).length === servers.length);
    await set.primary();
    return set;
  }

  get url(): string {
    return `mongodb://${this.servers.map(({ address }) => address).join()}/?replicaSet=lab`;
  }

  /** All three must be up. */
  primary(): Promise<StartedServer> {
    return until(async () => this.servers[(await this.states()).indexOf('primary')]);
  }

  async stop(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.stop()));
  }

  private states(): Promise<('primary' | 'secondary' | undefined)[]> {
    return Promise.all(
      this.servers.map(async (server) => {
        const { isWritablePrimary, secondary } = await ask(server, { hello: 1 });
        return isWritablePrimary ? 'primary' : secondary ? 'secondary' : undefined;
      }),
    );
  }
}

async function ask({ address }: StartedServer, command: object): Promise<Record<string, unknown>> {
  const client = new MongoClient(`mongodb://${address}`, { directConnection: true });
  return client
    .db('admin')
    .command(command)
    .finally(() => client.close());
}

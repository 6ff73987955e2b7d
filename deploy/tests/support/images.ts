import { EvaluationServiceDefinition, SelectionServiceDefinition } from '@isoline/contracts';
import { listen, type ListenOptions, selectionHandler } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import { MongoClient } from 'mongodb';
import { LOOPBACK, type Program } from './programs';

export interface Running {
  passes(probe: () => Promise<unknown>): Promise<unknown>;
  stop(): Promise<unknown>;
}

/** What a container of an image does. */
export type Image = (container: {
  readonly args: string[];
  readonly env: NodeJS.ProcessEnv;
  readonly tag: string;
  /** Starts a program of the image with these arguments and variables, in the container. */
  readonly start: (program: string) => Program;
}) => Promise<Running>;

export async function askMongo(url: string, command: object, database = 'admin') {
  const client = new MongoClient(url, { serverSelectionTimeoutMS: 1000, directConnection: true });
  return client
    .db(database)
    .command(command)
    .finally(() => client.close());
}

/** As the official image does, it makes the first user unless the volume has one. */
const mongo: Image = async ({ args, env, start }) => {
  const server = start('mongod');
  const { MONGO_INITDB_ROOT_USERNAME: createUser, MONGO_INITDB_ROOT_PASSWORD: pwd } = env;
  const address = `${LOOPBACK}:${args[args.indexOf('--port') + 1]}`;
  await server.passes(() =>
    askMongo(`mongodb://${createUser}:${pwd}@${address}`, { ping: 1 }).catch(() =>
      askMongo(`mongodb://${address}`, { createUser, pwd, roles: ['root'] }),
    ),
  );
  return server;
};

/** A user's image, served in this process. It knows only the two variables that the chart promises. */
const usersImage =
  (serve: (listening: ListenOptions, version: string) => ReturnType<typeof listen>): Image =>
  async ({ env, tag }) => {
    const token = env.ISOLINE_SERVICE_TOKEN;
    if (!token) throw new Error('The service was given no token.');
    const server = await serve({ address: env.ISOLINE_LISTEN!, token }, tag);
    return { passes: (probe) => probe(), stop: () => server.close() };
  };

/** Weighs as `rank` does, so that an embedded run gives the digest to expect. */
export const rankImage = (beforeEachCall?: () => Promise<unknown>): Image =>
  usersImage((listening, version) => {
    const service = selectionHandler(() => ({ ...strategies.get('rank')!, version }));
    return listen(listening, [
      SelectionServiceDefinition,
      {
        ...service,
        weigh: async (...call) => (await beforeEachCall?.(), service.weigh(...call)),
      },
    ]);
  });

/** Counts ones, as `onemax` does. */
const onesImage = usersImage((listening, version) =>
  listen(listening, [
    EvaluationServiceDefinition,
    {
      describe: () => Promise.resolve({ name: 'ones', version, workers: 0, keys: [] }),
      evaluate: ({ candidates }) =>
        Promise.resolve({
          version,
          fitness: candidates.map(({ genomes }) => {
            const { count, data } = genomes!;
            const values = new Array<number>(count).fill(0);
            data.forEach((byte, at) => {
              values[Math.floor((at * count) / data.length)] += byte
                .toString(2)
                .replaceAll('0', '').length;
            });
            return { values, failures: {}, measurements: {}, isInstanceUnknown: false };
          }),
        }),
    },
  ]),
);

const entryPoint =
  (program: string): Image =>
  ({ start }) =>
    Promise.resolve(start(program));

export const IMAGES: Record<string, Image> = {
  'example.org/isoline': entryPoint('isoline'),
  'docker.io/library/nats': entryPoint('nats-server'),
  'docker.io/library/mongo': mongo,
  'example.org/rank': rankImage(),
  'example.org/ones': onesImage,
};

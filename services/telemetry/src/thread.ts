// What each of the service's threads does: it answers queries from the store, over a connection of its own.
import { LabServiceDefinition, type QueryRequest } from '@isoline/contracts';
import { IsolineError } from '@isoline/core';
import { StoreLab } from '@isoline/local-lab';
import { MongoStore, storeDatabase } from '@isoline/mongo-store';
import { readSettings, serveTasks } from '@isoline/service-host';
import { queries } from './queries';

type Handler = (request: unknown) => Promise<unknown> | AsyncIterable<unknown>;

const refuse = (): never => {
  throw new Error('A query starts no run.');
};
const { settings } = readSettings('telemetry', process.env);
const lab = new StoreLab(MongoStore.forReading(storeDatabase(settings)), {
  launcher: { relaunches: true, launch: refuse },
  check: refuse,
  resolvePaths: refuse,
  evaluate: refuse,
});
const handlers = new Map(Object.entries(queries(lab)) as [string, Handler][]);

serveTasks(async function* ({ method, request }: QueryRequest) {
  const entry = Object.entries(LabServiceDefinition.methods).find(
    ([, { name }]) => name === method,
  );
  const handler = entry && handlers.get(entry[0]);
  if (!handler) throw new IsolineError(`The telemetry service does not answer ${method}.`);
  const { requestType, responseType } = entry[1];
  const answer = handler(requestType.decode(request));
  for await (const response of answer instanceof Promise ? [answer] : answer)
    yield responseType.encode(response as never).finish();
});

import { inParts } from '@isoline/calls';
import { type QueryRequest, TelemetryServiceDefinition } from '@isoline/contracts';
import { type Implementation, listen, summaryBytes, summaryToWire } from '@isoline/grpc';
import { MongoStore, openDatabase } from '@isoline/mongo-store';
import { Bus, runService, TaskPool, threadModule } from '@isoline/service-host';
import { consume } from './consume';
import { ReadModels } from './read-models';

/** The last message of a run can be lost like any other, so the store is polled too. */
const POLL_MS = 10_000;

await runService('telemetry', async (context) => {
  const database = await openDatabase(context);
  const bus = new Bus(context);
  const models = await ReadModels.open(database, await MongoStore.open(database, context));

  const { QUERY_THREADS } = context.settings;
  const queries = new TaskPool<QueryRequest, Uint8Array>(threadModule('telemetry'), QUERY_THREADS);

  context.repeat('consume events', 0, () => consume(bus.events(2000), models, context.log));
  context.repeat('poll the store', POLL_MS, () => models.poll(6 * POLL_MS));

  const service: Implementation<TelemetryServiceDefinition> = {
    async *listRuns({ profiles }) {
      for await (const part of inParts(await models.list(profiles), summaryBytes))
        yield { summaries: part.map(summaryToWire) };
    },
    tellStory: async ({ id }) => ({ story: JSON.stringify(await models.story(id)) }),
    rebuildModels: async () => ({ runs: await models.rebuild() }),
    async *query(request, { signal }) {
      for await (const response of queries.run(request, signal)) yield { response };
    },
  };
  context.closeOnStop(await listen(context.listening, [TelemetryServiceDefinition, service]));
});

import { LandscapeServiceDefinition, type MeasureRequest } from '@isoline/contracts';
import { type Implementation, listen } from '@isoline/grpc';
import { openDatabase } from '@isoline/mongo-store';
import { Bus, runService, TaskPool, threadModule } from '@isoline/service-host';
import { ServerError, Status } from 'nice-grpc';
import { Instances } from './instances';

await runService('landscape', async (context) => {
  const bus = new Bus(context);
  const instances = await Instances.open(await openDatabase(context));
  const { QUERY_THREADS } = context.settings;
  const analyses = new TaskPool<MeasureRequest, string>(threadModule('landscape'), QUERY_THREADS);
  context.repeat('drop unused data files', 600_000, () => instances.tidy());

  const service: Implementation<LandscapeServiceDefinition> = {
    async generate({ instance }) {
      const { key, kind, isNew } = await instances.save(instance!);
      if (isNew) bus.count('landscape.generated', kind, 0);
      return { key };
    },
    async getInstance({ key }) {
      const instance = await instances.get(key);
      if (!instance) throw new ServerError(Status.NOT_FOUND, 'No instance has that key.');
      return { instance };
    },
    async measure(request, { signal }) {
      let analysis = '';
      for await (analysis of analyses.run(request, signal));
      return { analysis };
    },
  };
  context.closeOnStop(await listen(context.listening, [LandscapeServiceDefinition, service]));
});

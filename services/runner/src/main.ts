import { Bus, runService, MongoStore, openDatabase, Registry } from '@isoline/platform';
import { listen } from '@isoline/rpc';
import { Peers } from './peers';
import { Runner } from './runner';
import { clusterWorkshop } from './workshop';

await runService('runner', async (context) => {
  const { own } = context;
  const database = await openDatabase(context);
  const bus = new Bus(context);
  // Nothing is appended before there is a runner.
  const store: MongoStore = await MongoStore.open(database, context, (id, entries) =>
    bus.announce(id, entries, runner.traceOf(id)?.once('announce')?.parent),
  );
  const peers = own(new Peers(context.settings, new Registry(database)));
  own(await listen(context.listening));
  const runner: Runner = own(
    new Runner(context, store, bus, clusterWorkshop(context.settings, bus, peers)),
  );
  context.repeat('take runs from the queue', 0, () => runner.takeSome());
});

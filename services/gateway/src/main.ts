import {
  LabServiceDefinition,
  LandscapeServiceDefinition,
  TelemetryServiceDefinition,
} from '@isoline/contracts';
import { connect, listen } from '@isoline/grpc';
import { StoreLab } from '@isoline/local-lab';
import { MongoStore, openDatabase } from '@isoline/mongo-store';
import { observer } from '@isoline/observability';
import { builtInDestination, Bus, Registry, RunnerList, runService } from '@isoline/service-host';
import { Access } from './access';
import { clusterHost } from './cluster-host';
import { delegated } from './delegated';
import { forwarded } from './forwarded';
import { labService } from './lab-service';
import { QueueState } from './queue-state';
import { registryService } from './registry-service';
import { tokenService } from './token-service';
import { Tokens } from './tokens';

const REQUEUE_MS = 1000;
const REQUEUED_AT_ONCE = 1000;
const REVOCATION_MS = 1000;

await runService('gateway', async (context) => {
  const { settings, closeOnStop, repeat } = context;
  const database = await openDatabase(context);
  const bus = new Bus(context);
  const store = await MongoStore.open(database, context, (id, entries) =>
    bus.announce(id, entries),
  );
  const registry = new Registry(database);
  const host = clusterHost(bus, registry, settings);
  const at = (address: string) => builtInDestination(address, settings);
  const telemetry = closeOnStop(
    connect(TelemetryServiceDefinition, 'The telemetry service', at(settings.TELEMETRY_ADDRESS)),
  );
  const landscape = closeOnStop(
    connect(LandscapeServiceDefinition, 'The landscape service', at(settings.LANDSCAPE_ADDRESS)),
  );

  repeat('queue the runs that have no runner', REQUEUE_MS, async () => {
    // With a backlog the runners are busy, and enqueuing again would only shuffle it.
    if ((await bus.queueDepth()) >= REQUEUED_AT_ONCE) return;
    for (const { id, epoch } of await store.logs.needingDriver(REQUEUED_AT_ONCE))
      bus.enqueue(id, { key: `${id} ${epoch}` });
  });
  const runners = new RunnerList(database);
  const queue = new QueueState(runners, bus);
  repeat('look at the runners', REQUEUE_MS / 2, () => queue.refresh());
  repeat('tidy the store', 60_000, () => Promise.all([store.tidy(), runners.tidy()]));
  // Read here, so that they are still there when the runners or telemetry are not.
  observer.metrics?.gauge('isoline.queue.depth', 'Runs that wait for a runner.', () =>
    bus.queueDepth(),
  );
  observer.metrics?.gauge('isoline.consumer.lag', 'Events that wait for telemetry.', () =>
    bus.consumerLag(),
  );

  const tokens = await Tokens.open(database);
  const access = new Access(settings.TOKEN!, tokens, store);
  repeat('end the calls of revoked tokens', REVOCATION_MS, () => access.endRevokedCalls());
  const admits = async (token: string) => (await access.callerOf(token)) !== undefined;

  const lab = new StoreLab(store, host);
  const service = access.guard({
    ...forwarded(telemetry),
    ...labService(lab, store, queue),
    ...delegated(lab, store, () => host.check(), queue, telemetry, landscape),
    ...registryService(registry, settings),
    ...tokenService(tokens),
  });
  closeOnStop(await listen({ ...context.listening, admits }, [LabServiceDefinition, service]));
});

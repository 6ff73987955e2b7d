import { Status } from '@isoline/contracts';
import { listen } from '@isoline/grpc';
import { MongoStore, openDatabase, withMongoErrors } from '@isoline/mongo-store';
import { observer } from '@isoline/observability';
import { appendStatus } from '@isoline/runtime';
import { Bus, Registry, RunnerList, runService } from '@isoline/service-host';
import { Lanes, STALLED_LOOKS } from './lanes';
import { RunThread, type SharedFunctions } from './run-thread';
import { OVERDUE_MS, Runner } from './runner';

const REPORT_MS = 500;

await runService('runner', async (context) => {
  const { settings, closeOnStop, repeat } = context;
  const database = await openDatabase(context);
  const bus = new Bus(context);
  // Nothing is appended before there is a runner.
  const store: MongoStore = await MongoStore.open(database, context, (id, entries) =>
    bus.announce(id, entries, runner.traceOf(id)),
  );
  const registry = new Registry(database);
  const functions: SharedFunctions = {
    enqueue: (id) => bus.enqueue(id),
    async requeue(id) {
      const log = await store.lock(id);
      if (!log) return false;
      await appendStatus({ store, id, log }, Status.QUEUED).finally(() => log.release());
      bus.enqueue(id);
      return true;
    },
    unsettledRunsOf: (sweep) => withMongoErrors(() => store.logs.unsettledRunsOf(sweep)),
    registeredServices: () => registry.all(),
    countCall: (...call) => observer.countCall?.(...call),
  };

  const lookMs = settings.RUNNER_STALL_MS / STALLED_LOOKS;
  const lanes = closeOnStop(
    new Lanes(() => new RunThread(store, functions, lookMs / 2), settings.RUNNER_THREADS),
  );
  const whileStopping = { whileStopping: true };
  repeat('look at the threads', lookMs, () => Promise.resolve(lanes.look()), whileStopping);
  repeat('stop stalled threads', lookMs, () => lanes.stopStalled(), whileStopping);

  closeOnStop(await listen(context.listening));
  const runner: Runner = closeOnStop(new Runner(context, store, bus, lanes));
  const runners = new RunnerList(database);
  repeat('report', REPORT_MS, () => runners.report(runner.room, 1000 * settings.LEASE_SECONDS));
  repeat('take runs from the queue', 0, () => runner.claimQueued());
  repeat('take overdue runs', OVERDUE_MS, () => runner.claimOverdue());
});

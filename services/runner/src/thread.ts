// What each of a runner's threads does.
import { workerData } from 'node:worker_threads';
import { inParts } from '@isoline/calls';
import {
  type Entry,
  isUnderWay,
  type LogWriter,
  LowSpaceError,
  type Store,
} from '@isoline/history';
import { observer } from '@isoline/observability';
import { drive, RunWriter } from '@isoline/runtime';
import { link, loggerOf, readSettings } from '@isoline/service-host';
import { DataLoads } from './data-loads';
import { clusterDriverFactory, type ThreadContext } from './driver-factory';
import {
  BEATS,
  type RunnerFunctions,
  type ThreadData,
  type ThreadFunctions,
  TICKET,
} from './protocol';
import { ServiceClients } from './service-clients';

const { port, storePort, heartbeat, beatMs, hasMetrics } = workerData as ThreadData;
const { settings } = readSettings('runner', process.env);
const log = loggerOf('runner', settings);
await observer.startThread(
  'runner',
  (message) => log.warn(message),
  hasMetrics ? (...call) => void runner.countCall(...call).catch(() => undefined) : undefined,
);

const interruptions = new Map<number, AbortController>();
const newLogs = new Map<string, AsyncIterator<Entry[], undefined>>();
const store = link<Store>(storePort);
const runner = link<RunnerFunctions>(port, {
  async drive(ticket, id, launch) {
    const interruption = new AbortController();
    interruptions.set(ticket, interruption);
    try {
      const own = storeOf(
        ticket,
        logOf(ticket, () => writer),
      );
      const writer: RunWriter = (await RunWriter.open(own, id))!;
      const { job } = writer;
      const factory = clusterDriverFactory(context, { id, ticket, onStep: () => beat(ticket) });
      await writer.during(() =>
        isUnderWay(job.status)
          ? drive(writer, factory, interruption.signal, launch)
          : writer.applyCommands(),
      );
      return { status: job.status, reason: job.reason, trace: job.trace };
    } finally {
      interruptions.delete(ticket);
      context.dataLoads.release(ticket);
    }
  },
  interrupt: (ticket) => interruptions.get(ticket)?.abort(),
  nextEntries: async (id) => (await newLogs.get(id)!.next()).value,
  close: () => observer.close(),
} satisfies ThreadFunctions);
const context: ThreadContext = {
  settings,
  runner,
  clients: new ServiceClients(settings, { all: () => runner.registeredServices() }),
  dataLoads: new DataLoads(settings.RUNNER_MEGABYTES * 1e6),
  countJobs: () => interruptions.size,
};
setInterval(beat, beatMs);

function beat(ticket = heartbeat[TICKET]): void {
  heartbeat[TICKET] = ticket;
  heartbeat[BEATS]++;
}

/** The runner's store, for the job with this ticket. What computes after an answer is that job. */
function storeOf(ticket: number, own: LogWriter): Store {
  const methods: Partial<Store> = {
    read: (...range) => store.read(...range).finally(() => beat(ticket)),
    commands: (id) => store.commands(id).finally(() => beat(ticket)),
    lock: () => Promise.resolve(own),
    create(id, entries) {
      newLogs.set(
        id,
        inParts(entries, ({ payload }) => payload.length),
      );
      return runner.create(id).finally(() => newLogs.delete(id));
    },
  };
  return Object.setPrototypeOf(methods, store) as Store;
}

/** The runner keeps the lease, and releases it itself. */
function logOf(ticket: number, writer: () => RunWriter): LogWriter {
  let lowSpace: string | undefined;
  return {
    async append(entries) {
      const { job, trace } = writer();
      lowSpace = await runner.append(ticket, {
        entries,
        isWaiting: job.reason !== '',
        trace: entries.length > 0 ? trace?.once('announce')?.parent : undefined,
      });
    },
    checkSpace() {
      if (lowSpace) throw new LowSpaceError(lowSpace);
    },
    acknowledge: (command) => runner.acknowledge(ticket, command),
    release: () => Promise.resolve(),
  };
}

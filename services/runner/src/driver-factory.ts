import { Status } from '@isoline/contracts';
import { sweepOf } from '@isoline/history';
import { type DriverFactory, Run, RunDriver, SweepDriver } from '@isoline/runtime';
import type { Remote, ServiceSettings } from '@isoline/service-host';
import type { DataLoads } from './data-loads';
import { COMMIT_MS, type RunnerFunctions } from './protocol';
import { remoteSources } from './remote-sources';
import type { ServiceClients } from './service-clients';
import { ClusterExecutor } from './sweep-executor';

/** Past so many runs that go through the services, commits would cost a thread more than births do. */
const MAX_BUSY_RUNS = 80;
const MAX_SLOWNESS = 2.5;

/** What all the jobs of a thread use. */
export interface ThreadContext {
  readonly settings: ServiceSettings;
  readonly runner: Remote<RunnerFunctions>;
  readonly clients: ServiceClients;
  readonly dataLoads: DataLoads;
  readonly countJobs: () => number;
}

export function clusterDriverFactory(
  { settings, runner, clients, dataLoads, countJobs }: ThreadContext,
  { id, ticket, onStep }: { id: string; ticket: number; onStep: () => void },
): DriverFactory {
  // A sweep's runs are many, and nobody swaps them, so they look up less often.
  const slowness = sweepOf(id) ? MAX_SLOWNESS : 1;
  let usesServices = false;
  return {
    sliceMs: 200 * slowness,
    get commitMs() {
      const crowding = usesServices ? countJobs() / MAX_BUSY_RUNS : 0;
      return COMMIT_MS * Math.min(MAX_SLOWNESS, Math.max(slowness, crowding));
    },
    abandoned: Status.QUEUED,
    async driverOf(writer) {
      const { job, store } = writer;
      if (job instanceof Run) {
        const open = () => remoteSources(writer, job, clients);
        const sources = await (job.setup.problem.sha256 ? dataLoads.inTurn(ticket, open) : open());
        usesServices = !sources.local;
        return new RunDriver(job, { ...sources, onStep });
      }
      // Its runs look in the store for its trace.
      await writer.append();
      const executor = new ClusterExecutor(store, runner, id, job.design, settings.SWEEP_RUNS);
      return new SweepDriver(job, executor);
    },
  };
}

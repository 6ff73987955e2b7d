import { Status } from '@isoline/contracts';
import { sweepOf } from '@isoline/history';
import { type DriverFactory, Run, RunDriver, SweepDriver } from '@isoline/runtime';
import type { Remote, ServiceSettings } from '@isoline/service-host';
import type { DataLoads } from './data-loads';
import { COMMIT_MS, type RunnerFunctions } from './protocol';
import { remoteSources } from './remote-sources';
import type { ServiceClients } from './service-clients';
import { ClusterExecutor } from './sweep-executor';

/** What all the jobs of a thread use. */
export interface ThreadContext {
  readonly settings: ServiceSettings;
  readonly runner: Remote<RunnerFunctions>;
  readonly clients: ServiceClients;
  readonly dataLoads: DataLoads;
}

export function clusterDriverFactory(
  { settings, runner, clients, dataLoads }: ThreadContext,
  { id, ticket, onStep }: { id: string; ticket: number; onStep: () => void },
): DriverFactory {
  // A sweep's runs are many, and nobody swaps them, so they look up less often.
  const slowness = sweepOf(id) ? 2.5 : 1;
  return {
    sliceMs: 200 * slowness,
    commitMs: COMMIT_MS * slowness,
    abandoned: Status.QUEUED,
    async driverOf(writer) {
      const { job, store } = writer;
      if (job instanceof Run) {
        const open = () => remoteSources(writer, job, clients);
        const sources = await (job.setup.problem.sha256 ? dataLoads.inTurn(ticket, open) : open());
        return new RunDriver(job, { ...sources, onStep });
      }
      // Its runs look in the store for its trace.
      await writer.append();
      const executor = new ClusterExecutor(store, runner, id, job.design, settings.SWEEP_RUNS);
      return new SweepDriver(job, executor);
    },
  };
}

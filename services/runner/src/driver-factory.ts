import { Status } from '@isoline/contracts';
import { type DriverFactory, Run, RunDriver, SweepDriver } from '@isoline/runtime';
import type { Remote, ServiceSettings } from '@isoline/service-host';
import { COMMIT_MS, type RunnerFunctions } from './protocol';
import { remoteSources } from './remote-sources';
import type { ServiceClients } from './service-clients';
import { ClusterExecutor } from './sweep-executor';

export function clusterDriverFactory(
  settings: ServiceSettings,
  runner: Remote<RunnerFunctions>,
  clients: ServiceClients,
  onStep: () => void,
): DriverFactory {
  return {
    sliceMs: 200,
    commitMs: COMMIT_MS,
    abandoned: Status.QUEUED,
    async driverOf(writer) {
      const { id, job, store } = writer;
      if (job instanceof Run)
        return new RunDriver(job, { ...(await remoteSources(writer, job, clients)), onStep });
      // Its runs look in the store for its trace.
      await writer.append();
      const executor = new ClusterExecutor(store, runner, id, job.design, settings.SWEEP_RUNS);
      return new SweepDriver(job, executor);
    },
  };
}

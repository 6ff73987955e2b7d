import { Status } from '@isoline/contracts';
import { Run, RunDriver, readData, SweepDriver, type Workshop } from '@isoline/lab/inside';
import type { Bus, Settings } from '@isoline/platform';
import { clusterCrew } from './crew';
import type { Peers } from './peers';
import { RemoteSources } from './remote-sources';

export function clusterWorkshop(settings: Settings, bus: Bus, peers: Peers): Workshop {
  return {
    spellMs: 250,
    // A commit costs about as much as a thousand births, in MongoDB, on the bus and in telemetry.
    commitMs: 900,
    abandoned: Status.QUEUED,
    driverOf({ id, job, store }) {
      if (job instanceof Run)
        return RemoteSources.of(job, peers, () => readData(store, id, job.setup)).then(
          (sources) => new RunDriver(job, sources),
        );
      return Promise.resolve(
        new SweepDriver(job, clusterCrew(store, bus, id, job.design, settings.SWEEP_RUNS)),
      );
    },
  };
}

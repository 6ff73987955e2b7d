import { Status } from '@isoline/contracts';
import { Run, RunDriver, SweepDriver, type Workshop } from '@isoline/lab/inside';
import type { Bus, Settings } from '@isoline/platform';
import { clusterCrew } from './crew';
import type { Peers } from './peers';
import { remoteSources } from './remote-sources';

export function clusterWorkshop(settings: Settings, bus: Bus, peers: Peers): Workshop {
  return {
    spellMs: 200,
    // A commit costs about as much as a thousand births, in MongoDB, on the bus and in telemetry.
    commitMs: 900,
    abandoned: Status.QUEUED,
    async driverOf(tenure) {
      const { id, job, store } = tenure;
      if (job instanceof Run) return new RunDriver(job, await remoteSources(tenure, job, peers));
      // Its runs look in the record for its trace.
      await tenure.append();
      return new SweepDriver(job, clusterCrew(store, bus, id, job.design, settings.SWEEP_RUNS));
    },
  };
}

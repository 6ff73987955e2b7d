import { Status } from '@isoline/contracts';
import { localDriverOf, readData } from '../parts';
import { Run } from '../run';
import { type Crew, SweepDriver } from '../sweep/sweep-driver';
import type { Sweep } from '../sweep/sweep';
import type { Workshop } from './drive';
import { localSources } from './local-sources';
import { RunDriver } from './run-driver';

/** Drives runs in this process, and has a sweep's runs conducted by the crew that it is given. */
export function localWorkshop(crewOf: (id: string, sweep: Sweep) => Promise<Crew>): Workshop {
  return {
    spellMs: 50,
    commitMs: 0,
    abandoned: Status.INTERRUPTED,
    async driverOf({ id, job, store }) {
      if (!(job instanceof Run)) return new SweepDriver(job, await crewOf(id, job));
      const data = await readData(store, id, job.setup);
      return new RunDriver(job, localSources(localDriverOf(job.engine, job.setup, data)));
    },
  };
}

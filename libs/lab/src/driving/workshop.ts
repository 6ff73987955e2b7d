import { Status } from '@isoline/contracts';
import { embeddedSources, type OwnOptions } from '../own/sources';
import { Run } from '../run';
import { type Crew, SweepDriver } from '../sweep/sweep-driver';
import type { Sweep } from '../sweep/sweep';
import type { Workshop } from './drive';
import { RunDriver } from './run-driver';

/** Drives runs in this process, and has a sweep's runs conducted by the crew that it is given. */
export function localWorkshop(
  crewOf: (id: string, sweep: Sweep) => Promise<Crew>,
  options: OwnOptions = {},
): Workshop {
  return {
    spellMs: 50,
    commitMs: 0,
    abandoned: Status.INTERRUPTED,
    async driverOf(tenure) {
      const { id, job } = tenure;
      return job instanceof Run
        ? new RunDriver(job, await embeddedSources(tenure, job, options))
        : new SweepDriver(job, await crewOf(id, job));
    },
  };
}

import { setImmediate } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { RunFailure } from '@isoline/core';
import type { Trace } from '@isoline/observability';
import { Spell } from './spell';
import type { Tenure } from './tenure';

/** Takes one run or sweep forward. It touches it only within `work`. */
export interface Driver {
  /** Throws `RunFailure` where the job cannot go on as it is. */
  work(spell: Spell): Promise<void>;
  /** Why there is no progress, while there is none. */
  readonly waitsFor?: string;
  /** False while something is left to do for a job that is at its stop. */
  readonly isSettled?: boolean;
  /** It can throw `RunFailure` too. */
  close?(): Promise<void>;
}

/** How jobs are driven in one place. */
export interface Workshop {
  /** Between two looks at requests and signals. */
  readonly spellMs: number;
  /** Between two commits of plain births, at least. A crash loses about so much work and one spell. */
  readonly commitMs: number;
  /** What a job becomes when the signal stops its driver. */
  readonly abandoned: Status;
  driverOf(tenure: Tenure): Promise<Driver>;
}

/** Takes a job on until it stops, is paused, or the signal interrupts it. */
export async function drive(
  tenure: Tenure,
  workshop: Workshop,
  signal: AbortSignal,
  launch?: Trace,
): Promise<void> {
  const { job } = tenure;
  await tenure.beginTrace(launch);
  job.become(Status.RUNNING);
  try {
    await tenure.checkIn(0);
    if (job.status !== Status.RUNNING) return;
    const driver = await workshop.driverOf(tenure);
    await keepAt(tenure, driver, workshop, signal).finally(() => driver.close?.());
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    job.become(Status.FAILED, error.message);
  }
}

async function keepAt(
  tenure: Tenure,
  driver: Driver,
  workshop: Workshop,
  signal: AbortSignal,
): Promise<void> {
  const { job } = tenure;
  while (job.status === Status.RUNNING) {
    if (job.stopReason && driver.isSettled !== false) return tenure.finish();
    if (signal.aborted) return job.become(workshop.abandoned);
    const spell = new Spell(workshop.spellMs);
    await driver.work(spell).finally(() => spell.close());
    // A request that comes now finds the job finished.
    if (job.stopReason) continue;
    if ((driver.waitsFor ?? '') !== job.reason) job.become(Status.RUNNING, driver.waitsFor);
    await setImmediate();
    await tenure.checkIn(workshop.commitMs);
  }
}

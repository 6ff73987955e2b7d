import { setImmediate } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { spaceOf } from '@isoline/landscapes';
import type { LocalDriver } from '@isoline/search';
import { WeightError } from '@isoline/selection';
import { localDriverOf, readData } from './parts';
import type { Run } from './run';
import type { Tenure } from './tenure';

/** Between two looks at requests and signals. A crash loses about two such spells of work. */
const SPELL_MS = 50;

/** Takes a run on in this process until it stops, is paused, or the signal interrupts it. */
export async function drive(tenure: Tenure, signal: AbortSignal): Promise<void> {
  const { run } = tenure;
  run.become(Status.RUNNING);
  await tenure.checkIn();
  const driver = localDriverOf(
    run.engine,
    run.setup,
    await readData(await tenure.history(), run.setup),
  );
  while (run.status === Status.RUNNING) {
    if (run.stopReason) return tenure.finish();
    if (signal.aborted) return run.become(Status.INTERRUPTED);
    try {
      work(run, driver, SPELL_MS);
    } catch (error) {
      if (error instanceof WeightError) return run.become(Status.FAILED, error.message);
      throw error;
    }
    if (run.stopReason) continue;
    await setImmediate();
    await tenure.checkIn();
  }
}

/** Advances a run for about so long, in strides short enough to keep an eye on the clock. */
export function work(run: Run, driver: LocalDriver, milliseconds: number): void {
  const { problem, population } = run.setup;
  const stride = Math.ceil((1 << 22) / Math.max(512, spaceOf(problem).loci, population));
  const start = performance.now();
  const end = start + Math.min(milliseconds, 1000 * run.secondsLeft);
  try {
    do driver.advance(stride);
    while (!run.engine.stopReason && performance.now() < end);
  } finally {
    run.spend((performance.now() - start) / 1000);
  }
}

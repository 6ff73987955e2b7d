import type { Summary } from '@isoline/lab';
import { notify, type Session } from './session';
import { ProgressBar } from './view/progress';
import { describeRun } from './view/run';

/** Starts a run and, unless it is detached, stays with it. Ctrl-C stops it where it can be resumed. */
export async function attend(
  { lab, options, print }: Session,
  start: () => Promise<Summary>,
): Promise<Summary> {
  let isInterrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      isInterrupted = true;
      void lab.close();
    });
  }

  let summary = await start();
  if (!options.detach) {
    const bar = new ProgressBar(process.stderr, summary);
    try {
      for await (summary of lab.follow(summary.id)) bar.show(summary);
    } finally {
      bar.clear();
    }
  }
  await print(summary, describeRun);
  if (summary.status === 'finished' || summary.status === 'running' || summary.status === 'queued')
    return summary;
  if (options.json && summary.message) notify(summary.message);
  notify(`To go on: isoline resume ${summary.id}`);
  // A pause that someone asked for has no message, and is no failure.
  if (isInterrupted) process.exitCode = 130;
  else if (summary.status !== 'paused' || summary.message) process.exitCode = 1;
  return summary;
}

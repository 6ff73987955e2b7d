import { lastingFailureIn } from '@isoline/core';
import { isActive, type Summary } from '@isoline/lab';
import { type Cell, idleSwapsOf, specsIn, valueAt, warningsOf } from '@isoline/spec';
import { notify, type Session } from './session';
import { ProgressBar } from './view/progress';
import { describeRun } from './view/run';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Starts a run or a sweep and, unless it is detached, stays with it. Ctrl-C stops it where it can
 * be resumed. Sets the exit status if it stops short.
 * @param given The spec or study as the user gave it, where it may leave the algorithm to `auto`.
 */
export async function followRun(
  { lab, options }: Session,
  start: () => Promise<Summary>,
  given: unknown = {},
): Promise<Summary> {
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
    void lab.close();
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);

  let summary = await start();
  const design = await lab.design(summary.id);
  const { cells } = design;
  for (const notice of new Set([
    ...choicesOfAuto(given, cells, summary),
    ...cells.flatMap(warningsOf),
    ...idleSwapsOf(design),
  ]))
    notify(notice);
  if (!options.detach) {
    const bar = new ProgressBar(process.stderr, summary);
    try {
      for await (summary of lab.follow(summary.id)) bar.show(summary);
    } finally {
      bar.clear();
    }
  }
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (isInterrupted && isActive(summary.status)) {
    notify(`It goes on in the cluster. To stop it: isoline pause ${summary.id}`);
    process.exitCode = 130;
  }
  // A pause that someone asked for has no message, and is no failure.
  if (hasStoppedShort(summary) && (summary.status !== 'paused' || summary.message))
    process.exitCode = isInterrupted ? 130 : 1;
  return summary;
}

/** A sweep stores the choice in each cell, and a lone run in its spec. */
const choicesOfAuto = (given: unknown, cells: readonly Cell[], { algorithm }: Summary): string[] =>
  specsIn(given).flatMap((spec, cell) =>
    valueAt(spec, 'algorithm') === 'auto'
      ? `auto chose the algorithm ${(cells[cell].set.algorithm as string | undefined) ?? algorithm}.`
      : [],
  );

const hasStoppedShort = ({ status }: Summary): boolean =>
  status === 'paused' || status === 'interrupted' || status === 'failed';

/** As `followRun`, and then prints the result. */
export async function runAndPrint(
  session: Session,
  start: () => Promise<Summary>,
  given?: unknown,
): Promise<Summary> {
  const summary = await followRun(session, start, given);
  if (process.exitCode === 130 && isActive(summary.status)) return summary;
  // The reason goes to standard error, below.
  const causes = summary.failures > 0 ? (await session.lab.story(summary.id)).causes : [];
  await (summary.runs
    ? showSweep(session, summary)
    : session.print(summary, (own) => describeRun({ ...own, message: null }, causes)));
  if (summary.runs && summary.runs.failed === summary.runs.all) process.exitCode = 1;
  if (!hasStoppedShort(summary)) return summary;
  if (summary.message) notify(summary.message);
  if (!lastingFailureIn(summary.message)) notify(`To go on: isoline resume ${summary.id}`);
  return summary;
}

/** The statistics take long to load, and a lone run does without them. */
export const showSweep = async (session: Session, summary: Summary): Promise<void> =>
  (await import('./studies/results')).printTotals(session, summary);

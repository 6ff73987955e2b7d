import type { Moment, Summary } from '@isoline/lab';
import type { Command } from 'commander';
import { addDriveCommand } from '../detach';
import {
  atOption,
  detachOption,
  generationOption,
  type SetOption,
  setOption,
  wholeFrom,
} from '../options';
import { readSpec } from '../read-spec';
import { act, notify, type Session } from '../session';
import { ProgressBar } from '../view/progress';
import { describeRun } from '../view/run';

export function addRunningCommands(program: Command): void {
  act<SetOption>(
    program
      .command('run')
      .description('start a run from a spec, and follow it to its end')
      .argument('<spec>', 'a YAML or JSON file')
      .addOption(setOption('replace a value of the spec'))
      .addOption(detachOption())
      .option(
        '--workers <w>',
        'evaluators to run at once; a built-in landscape needs only one',
        wholeFrom(1, 1024),
      ),
    [
      'isoline run examples/extrema.yaml',
      'isoline run examples/extrema.yaml --set seed=7 --set stop.seconds=60 --detach',
    ],
    async (session, file) => {
      const source = await readSpec(file, session.options.set);
      await attend(session, () => source.locating((spec) => session.lab.submit(spec)));
    },
  );

  act<SetOption>(
    program
      .command('resume')
      .description(
        'go on with a run that was paused, interrupted or failed, or give a finished one more budget',
      )
      .argument('<run>')
      .addOption(setOption('change a stop or a setting from here on'))
      .addOption(detachOption()),
    [
      'isoline resume last',
      'isoline resume last --set stop.evaluations=1000000 --set stop.target=null',
    ],
    async (session, run) => {
      const before = await session.lab.summary(run);
      const after = await attend(session, () => session.lab.resume(before.id, session.options.set));
      if (after.status === 'finished' && after.evaluations === before.evaluations) {
        notify(
          `The run is already at its stop. To go on, change that: --set stop.${after.stopReason}=…`,
        );
      }
    },
  );

  act<SetOption & Moment>(
    program
      .command('fork')
      .description('start a new run from a moment of another, with the same plan but for --set')
      .argument('<run>')
      .addOption(atOption(0))
      .addOption(generationOption())
      .addOption(setOption('change a stop, a setting or the seed from that moment on'))
      .addOption(detachOption()),
    [
      'isoline fork last --at 1000 --set selection.strategy=fitness',
      'isoline fork last --generation 10 --set seed=2',
    ],
    async (session, run) => {
      const { at, generation, set = {} } = session.options;
      await attend(session, async () => {
        const { id } = await session.lab.summary(run);
        const fork = await session.lab.fork(id, { at, generation }, set);
        const { spec, forkedAt } = await session.lab.story(fork.id);
        const later = spec.changes?.find((change) => change.at > forkedAt!);
        if (later && !('changes' in set))
          notify(
            `The fork keeps its parent's later changes, the first at ${later.at}. To drop them: --set changes=[]`,
          );
        return fork;
      });
    },
  );

  addDriveCommand(program);
}

/** Starts a run and, unless it is detached, stays with it. Ctrl-C stops it where it can be resumed. */
async function attend(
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

import { InputError } from '@isoline/core';
import { adviceAt, type Lab, type Moment, type Summary } from '@isoline/lab';
import type { Assignments } from '@isoline/spec';
import type { Command } from 'commander';
import { addDriveCommand } from '../detach';
import { runAndPrint } from '../follow';
import {
  atOption,
  detachOption,
  generationOption,
  type LabelOptions,
  labelsIn,
  type SetOption,
  setOption,
  trustOption,
  varyOption,
  wholeFrom,
  withLabelOptions,
  workersOption,
} from '../options';
import { readFiles, readSpec } from '../read-files';
import { act, notify } from '../session';

export function addRunningCommands(program: Command): void {
  act<SetOption & LabelOptions>(
    withLabelOptions(program.command('run'))
      .description('start a run from a spec, and follow it to its end')
      .argument('<spec>', 'a YAML or JSON file')
      .addOption(setOption('replace a value of the spec'))
      .addOption(detachOption())
      .addOption(workersOption()),
    [
      'isoline run examples/extrema.yaml',
      'isoline run examples/extrema.yaml --set seed=7 --set stop.seconds=60 --detach',
    ],
    async (session, file) => {
      const source = await readSpec(file, session.options.set);
      const files = await readFiles(file, [source.value]);
      await runAndPrint(
        session,
        () => source.locating((spec) => session.lab.submit(spec, files, labelsIn(session.options))),
        source.value,
      );
    },
  );

  act<SetOption>(
    program
      .command('resume')
      .description(
        'go on with a run or sweep that was paused, interrupted or failed, or give a finished run more budget',
      )
      .argument('<run>')
      .addOption(setOption('change a stop or a setting from here on'))
      .addOption(workersOption())
      .addOption(trustOption())
      .addOption(detachOption()),
    [
      'isoline resume last',
      'isoline resume last --set stop.evaluations=1000000 --set stop.target=null',
    ],
    async (session, run) => {
      const before = await session.lab.summary(run);
      const after = await runAndPrint(session, () =>
        session.lab.resume(before.id, session.options.set),
      );
      if (after.status === 'finished' && after.evaluations === before.evaluations)
        notify(adviceAt(after.stopReason!));
    },
  );

  act<SetOption & LabelOptions & Moment & { replicates?: number; vary?: Assignments }>(
    withLabelOptions(program.command('fork'))
      .description('start a new run from a moment of another, with the same plan but for --set')
      .argument('<run>')
      .addOption(atOption(0))
      .addOption(generationOption())
      .addOption(setOption('change a stop, a setting or the seed from that moment on'))
      .option(
        '--replicates <r>',
        'make a sweep: so many futures with the change, and as many controls without it',
        wholeFrom(1),
      )
      .addOption(varyOption())
      .addOption(workersOption())
      .addOption(trustOption())
      .addOption(detachOption()),
    [
      'isoline fork last --at 1000 --set selection.strategy=fitness',
      'isoline fork last --generation 10 --set seed=2',
      'isoline fork last --at 1000 --set selection.strategy=fitness --replicates 50',
      'isoline fork last --at 1000 --vary selection.strategy=rank,uniform --replicates 50',
    ],
    async (session, run) => {
      const { at, generation, set = {}, replicates, vary } = session.options;
      const labels = labelsIn(session.options);
      if (vary && !replicates)
        throw new InputError('--vary needs --replicates: how many futures each value gets.');
      const summary = await runAndPrint(session, async () => {
        const { id } = await session.lab.summary(run);
        if (replicates)
          return session.lab.replicate(id, { at, generation }, set, replicates, {
            ...labels,
            vary,
          });
        const fork = await session.lab.fork(id, { at, generation }, set, labels);
        const { spec, forkedAt } = await session.lab.story(fork.id);
        const later = spec.changes?.find((change) => change.at > forkedAt!);
        if (later && !('changes' in set))
          notify(
            `The fork keeps its parent's later changes, the first at ${later.at}. To drop them: --set changes=[]`,
          );
        return fork;
      });
      await warnOfNoBirths(session.lab, summary);
    },
  );

  addDriveCommand(program);
}

/** A fork that starts at its stop is only a copy of its parent's past. */
async function warnOfNoBirths(lab: Lab, { id, runs, status }: Summary): Promise<void> {
  if (status !== 'finished') return;
  const first = await lab.summary(runs ? `${id}.1` : id);
  if (first.stopReason && first.evaluations === (await lab.story(first.id)).forkedAt)
    notify(`The fork could make no birth. ${adviceAt(first.stopReason)}`);
}

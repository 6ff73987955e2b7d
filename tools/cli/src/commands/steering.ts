import { idleSwapsOf } from '@isoline/spec';
import type { Command } from 'commander';
import { type SetOption, setOption } from '../options';
import { act, notify } from '../session';
import { count } from '../view/text';

export function addSteeringCommands(program: Command): void {
  act<SetOption>(
    program
      .command('swap')
      .description('change the selection, mutation or crossover of a run while it goes on')
      .argument('<run>')
      .addOption(setOption('what to change').makeOptionMandatory()),
    ['isoline swap last --set selection.strategy=extrema --set selection.threshold=0.9'],
    async ({ lab, options, print }, run) => {
      await print(
        await lab.swap(run, options.set!),
        ({ at }) => `Swapped after evaluation ${count(at)}.`,
      );
      if ('selection.strategy' in options.set!) idleSwapsOf(await lab.design(run)).forEach(notify);
    },
  );

  act(
    program.command('pause').description('stop a run where it can be resumed').argument('<run>'),
    ['isoline pause last'],
    async ({ lab, print }, run) => {
      await print(
        await lab.pause(run),
        ({ id, status, evaluations, runs }) =>
          `${runs ? 'Sweep' : 'Run'} ${id} is ${status} at evaluation ${count(evaluations)}.`,
      );
    },
  );
}

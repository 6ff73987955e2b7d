import type { FrontOptions } from '@isoline/lab';
import type { Command } from 'commander';
import { atOption, generationOption, referenceOption } from '../options';
import { act } from '../session';
import { describeFront } from '../view/front';

export function addFrontCommand(program: Command): void {
  act<FrontOptions>(
    program
      .command('front')
      .description('list the points that no other dominates, with their hypervolume')
      .argument('<run>', 'a run with several objectives')
      .addOption(atOption(0))
      .addOption(generationOption())
      .addOption(referenceOption("the run's own")),
    ['isoline front last', 'isoline front last --at 500 --reference 10,100 --json'],
    async ({ lab, print, options: { at, generation, reference } }, run) =>
      print(await lab.front(run, { at, generation, reference }), describeFront),
  );
}

import type { Command } from 'commander';
import type { HelixOptions } from '../helix/reproduce';
import { runsOption, wholeFrom, workersOption } from '../options';
import { act } from '../session';

export function addHelixReproduction(reproduce: Command): void {
  act<HelixOptions>(
    reproduce
      .command('helix')
      .description('Gutowski (2002), the double helix: its curve, and when to stop')
      .addOption(runsOption().default(100))
      .option('--seed <s>', "in place of the study files' own", wholeFrom(0))
      .option('--out <dir>', 'write a report and its charts here')
      .addOption(workersOption()),
    ['isoline reproduce helix --runs 10', 'isoline reproduce helix --out helix'],
    async (session) => (await import('../helix/reproduce')).reproduceHelix(session),
  );
}

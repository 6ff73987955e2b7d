import type { Command } from 'commander';
import type { ExtremaOptions } from '../extrema/reproduce';
import { runsOption, wholeFrom, workersOption } from '../options';
import { act } from '../session';

export function addExtremaReproduction(reproduce: Command): void {
  act<ExtremaOptions>(
    reproduce
      .command('extrema')
      .description('Stewart (2001), Extrema Selection: Tables 1 to 3 and Figure 1')
      .addOption(runsOption().default(100))
      .option('--seed <s>', "in place of the study files' own", wholeFrom(0))
      .option('--out <dir>', "write a report, its charts and every run's result here")
      .option('--resume', 'take up the same sweeps if the store has them, and make only the rest')
      .addOption(workersOption()),
    ['isoline reproduce extrema --runs 10', 'isoline reproduce extrema --out extrema'],
    async (session) => (await import('../extrema/reproduce')).reproduceExtrema(session),
  );
}

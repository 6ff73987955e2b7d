import { Command } from 'commander';
import { addFitCommands } from './commands/fitting';
import { addLookingCommands } from './commands/looking';
import { addRbfGeneReproduction } from './commands/reproduce-rbf-gene';
import { addRunningCommands } from './commands/running';
import { addSpecCommands } from './commands/specs';
import { addSteeringCommands } from './commands/steering';
import { withCommonOptions } from './session';

/** Set by the build. */
declare const ISOLINE_VERSION: string;

export function createProgram(): Command {
  const program = withCommonOptions(new Command('isoline'))
    .description('An event-sourced laboratory for evolutionary search.')
    .version(ISOLINE_VERSION)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .addHelpText(
      'after',
      `
A RUN is an id, a unique prefix of one, or "last".
Exit status: 0 done, 1 failed, 2 bad input, 130 interrupted.

Example:
  echo 'problem: { kind: nkp, n: 60, k: 12, p: 0.99 }' > nkp.yaml
  isoline run nkp.yaml --set selection.strategy=extrema
  isoline show last`,
    );
  addRunningCommands(program);
  addSteeringCommands(program);
  addLookingCommands(program);
  addSpecCommands(program);
  addFitCommands(program);
  addRbfGeneReproduction(program.command('reproduce').description("run a paper's experiments again, and say which of its claims hold"));
  return program;
}

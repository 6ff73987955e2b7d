import { Command } from 'commander';
import { addClusterCommands } from './commands/cluster';
import { addAnalyzeCommand } from './commands/analyze';
import { addLookingCommands } from './commands/looking';
import { addNeutralityCommands } from './commands/neutrality';
import { addOptimizingCommands } from './commands/optimizing';
import { addExtremaReproduction } from './commands/reproduce-extrema';
import { addStudyCommands } from './commands/studies';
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
  addNeutralityCommands(program);
  addOptimizingCommands(program);
  addSpecCommands(program);
  addClusterCommands(program);
  addStudyCommands(program);
  addExtremaReproduction(program.command('reproduce').description("run a paper's experiments again, and say which of its claims hold"));
  addAnalyzeCommand(program);
  return program;
}

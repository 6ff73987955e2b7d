import { Command } from 'commander';
import { addAnalyzeCommand } from './commands/analyze';
import { addClusterCommands } from './commands/cluster';
import { addDashboardCommand } from './commands/dashboard';
import { addFitCommands } from './commands/fitting';
import { addFrontCommand } from './commands/front';
import { addInspectCommands } from './commands/inspect';
import { addNeutralityCommands } from './commands/neutrality';
import { addOptimizingCommands } from './commands/optimizing';
import { addOrganizingCommands } from './commands/organizing';
import { addExtremaReproduction } from './commands/reproduce-extrema';
import { addHelixReproduction } from './commands/reproduce-helix';
import { addRbfGeneReproduction } from './commands/reproduce-rbf-gene';
import { addRpcCommand } from './commands/rpc';
import { addRunningCommands } from './commands/running';
import { addSpecCommands } from './commands/specs';
import { addSteeringCommands } from './commands/steering';
import { addStudyCommands } from './commands/studies';
import { withCommonOptions, withExamples } from './session';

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
  program.commandsGroup('Runs:');
  addRunningCommands(program);
  addSteeringCommands(program);
  addOrganizingCommands(program);
  addInspectCommands(program);
  addFrontCommand(program);
  addNeutralityCommands(program);
  addDashboardCommand(program);

  program.commandsGroup('Your own problems:');
  addOptimizingCommands(program);
  addFitCommands(program);

  program.commandsGroup('Studies:');
  addStudyCommands(program);
  const reproduce = program
    .command('reproduce')
    .description("run a paper's experiments again, and say which of its claims hold");
  withExamples(reproduce, ['isoline reproduce extrema --runs 10']);
  for (const add of [addExtremaReproduction, addHelixReproduction, addRbfGeneReproduction])
    add(reproduce);

  program.commandsGroup('Landscapes and specs:');
  addAnalyzeCommand(program);
  addSpecCommands(program);

  program.commandsGroup('Clusters:');
  addClusterCommands(program);
  addRpcCommand(program);
  return program;
}

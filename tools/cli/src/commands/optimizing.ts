import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, IsolineError, messageOf } from '@isoline/core';
import type { Summary } from '@isoline/lab';
import { submitSearch } from '@isoline/library/submit-search';
import {
  assign,
  type OptimizeSettings,
  optimizingSpec,
  planOf,
  resolvePaths,
  SpecError,
} from '@isoline/spec';
import { type Command, Option } from 'commander';
import {
  evaluatorOf,
  type EvaluatorOptions,
  numberOption,
  withEvaluatorOptions,
} from '../external/evaluator-options';
import { readStart } from '../external/read-start';
import { STARTERS } from '../external/starters';
import { runAndPrint } from '../follow';
import {
  detachOption,
  type LabelOptions,
  labelsIn,
  objectivesOption,
  referenceOption,
  type SetOption,
  setOption,
  wholeFrom,
  withLabelOptions,
} from '../options';
import { readSpec } from '../read-files';
import { act, notify } from '../session';

interface OptimizeOptions
  extends EvaluatorOptions, Omit<OptimizeSettings, 'start'>, SetOption, LabelOptions {
  readonly service?: string;
  readonly bits?: number;
  readonly variables?: string;
  readonly minimize?: boolean;
  readonly objectives?: object;
  readonly reference?: number[];
  readonly constraints?: number;
  readonly start?: string;
  readonly startFrom?: string;
}

export function addOptimizingCommands(program: Command): void {
  act<OptimizeOptions>(
    withEvaluatorOptions(
      withLabelOptions(program.command('optimize')).description(
        'find the best point for your own evaluator, with no spec',
      ),
    )
      .addOption(
        new Option('--service <name>', 'on a cluster: a registered evaluator').conflicts([
          'command',
          'ids',
          'each',
          'result',
          'module',
          'timeout',
        ]),
      )
      .addOption(
        new Option('--bits <n>', 'a genome is so many bits')
          .argParser(wholeFrom(1))
          .conflicts('variables'),
      )
      .option('--variables <file>', 'a YAML or JSON map from names to variables')
      .option('--minimize', 'less is better')
      .addOption(objectivesOption().conflicts('minimize'))
      .addOption(referenceOption('beyond the first feasible points'))
      .option('--constraints <n>', 'each answer has so many, each met at or below 0', wholeFrom(0))
      .option(
        '--algorithm <name>',
        'default: auto, which chooses from the space, the budget and the noise',
      )
      .option(
        '--batch <b>',
        'candidates proposed at once (default: enough for the workers)',
        wholeFrom(1),
      )
      .option('--async', 'a worker that finishes gets the next point at once')
      .option('--start <file>', 'points to evaluate first: a YAML or JSON list, or a CSV')
      .option('--start-from <run>', "evaluate that run's best few points first")
      .option('--noisy', 'the same genome can get another fitness')
      .option(
        '--evaluations <n>',
        'the budget (default: 5000, unless --seconds is given)',
        wholeFrom(1),
      )
      .option(
        '--target <x>',
        'stop at the first fitness, or hypervolume, that is at least as good',
        numberOption(),
      )
      .option('--seconds <s>', 'stop after so long', numberOption(true))
      .addOption(
        new Option('--on-failure <policy>', 'after one retry (default: stop)').choices([
          'stop',
          'worst',
        ]),
      )
      .option('--seed <s>', 'default: drawn, printed and stored', wholeFrom(0))
      .addOption(setOption('replace a value of the spec that this makes'))
      .addOption(detachOption()),
    [
      "isoline optimize --command 'python3 sim.py' --bits 200 --workers 8",
      "echo 'x: { type: real, min: -5, max: 5 }' > variables.yaml",
      "isoline optimize --each './sim --x {x}' --result 'drag = (\\S+)' --variables variables.yaml",
      'isoline optimize --module f.mjs --variables variables.yaml --minimize',
      'isoline optimize --module f.mjs --variables wider.yaml --minimize --start-from last',
      'isoline optimize --module f.mjs --variables variables.yaml --objectives cost:min,mass:min',
    ],
    async (session) => {
      const { bits, variables: file, minimize, service, constraints, set = {} } = session.options;
      const { start: startFile, startFrom, workers, ...settings } = session.options;
      const { objectives, reference } = session.options;
      const evaluator = service ? { kind: 'service', name: service } : evaluatorOf(session.options);
      if (bits === undefined && !file)
        throw new InputError('Say what a genome is, with --bits or --variables.');
      const source = file ? await readSpec(file) : undefined;
      const problem = {
        ...evaluator,
        n: bits,
        variables: source?.value,
        constraints,
        ...(objectives ? { objectives } : { direction: minimize ? 'minimize' : 'maximize' }),
        reference,
      };
      const spec = resolvePaths(assign(optimizingSpec(problem, settings), set), process.cwd());
      const submit = async (): Promise<Summary> => {
        const start = startFile && (await readStart(startFile, planOf(spec).setup.problem));
        return submitSearch(session.lab, start ? assign(spec, { start }) : spec, {
          startFrom,
          workers,
          onNotice: notify,
          ...labelsIn(session.options),
        });
      };
      await runAndPrint(
        session,
        () => source?.locating(() => submit().catch(inVariables)) ?? submit(),
        spec,
      );
    },
  );

  act<{ javascript?: boolean }>(
    program
      .command('init')
      .description('write a commented spec and an evaluator to start from')
      .argument('[folder]', 'default: the working folder')
      .option('--javascript', 'write a module, and not a Python script'),
    ['isoline init', 'isoline run isoline.yaml'],
    async ({ options, print }, folder = '.') => {
      const files = Object.entries(STARTERS[options.javascript ? 'javascript' : 'python']).map(
        ([name, text]) => [join(folder, name), text],
      );
      const [taken] = files.find(([path]) => existsSync(path)) ?? [];
      if (taken)
        throw new InputError(
          `${taken} is already there, so nothing was written. Name another folder.`,
        );
      try {
        mkdirSync(folder, { recursive: true });
        for (const [path, text] of files) writeFileSync(path, text, { flag: 'wx' });
      } catch (error) {
        throw new IsolineError(`Cannot write to ${folder}: ${messageOf(error)}`);
      }
      const paths = files.map(([path]) => path);
      await print(
        { files: paths },
        () => `Wrote ${paths.join(' and ')}. Next: isoline run ${paths[0]}`,
      );
    },
  );
}

/** Points an issue of the variables at their own file. No other issue has a place there. */
function inVariables(error: unknown): never {
  if (!(error instanceof SpecError)) throw error;
  if (error.issues.some(({ path }) => path[1] !== 'variables')) throw new InputError(error.message);
  throw new SpecError(
    error.issues.map(({ path, message }) => ({
      path: path.slice(2),
      message: message
        .replaceAll('problem.variables.', '')
        .replace('problem.variables', 'The file'),
    })),
  );
}

import type { CompareOptions } from '@isoline/statistics';
import { type Command, Option } from 'commander';
import { runAndPrint } from '../follow';
import {
  detachOption,
  type LabelOptions,
  labelsIn,
  runsOption,
  setOption,
  varyOption,
  withLabelOptions,
  workersOption,
} from '../options';
import { act } from '../session';
import type { ExportOptions } from '../studies/exchange';
import type { ReportOptions } from '../studies/results';
import { readStudy, startStudy, type StudyOptions } from '../studies/study-file';

const withCompareOptions = (command: Command): Command =>
  command
    .option('--by <path>', 'what to compare, of the things that are varied (default: the last)')
    .option('--against <value>', 'test each other value against this one, and not all pairs')
    .addOption(
      new Option(
        '--measure <what>',
        'default: evaluations if there is a target and no noise, else best',
      ).choices(['evaluations', 'best']),
    );

export function addStudyCommands(program: Command): void {
  act<StudyOptions & LabelOptions>(
    withLabelOptions(program.command('sweep'))
      .description('run every combination of some settings, many times each, on shared seeds')
      .argument('<spec>', 'a spec, or a study: a spec with a sweep key')
      .addOption(varyOption())
      .addOption(runsOption())
      .addOption(setOption('replace a value of the spec'))
      .addOption(workersOption())
      .addOption(detachOption()),
    [
      'isoline sweep examples/extrema.yaml --vary selection.strategy=extrema,fitness --runs 100',
      'isoline sweep examples/studies/elitism.yaml',
    ],
    async (session, file) => {
      const source = await readStudy(file, session.options);
      await runAndPrint(
        session,
        () => startStudy(session.lab, file, source, labelsIn(session.options)),
        source.value,
      );
    },
  );

  act<CompareOptions>(
    withCompareOptions(
      program
        .command('compare')
        .description("give a sweep's estimates with intervals, and test their differences")
        .argument('<sweep>'),
    ),
    ['isoline compare last --by selection.strategy'],
    async (session, sweep) => (await import('../studies/results')).printComparison(session, sweep),
  );

  act<ReportOptions>(
    withCompareOptions(
      program
        .command('report')
        .description('write one HTML page about a run or a sweep, with its charts')
        .argument('<id>', 'a run or a sweep')
        .requiredOption('--out <file>', 'the page')
        .option('--svg <dir>', 'save each chart here too'),
    ),
    ['isoline report last --out report.html --svg figures'],
    async (session, id) => (await import('../studies/results')).writeReport(session, id),
  );

  act(
    program
      .command('importance')
      .description('say which variables mattered to the fitness')
      .argument('<run>'),
    ['isoline importance last'],
    async (session, run) => (await import('../studies/results')).printImportance(session, run),
  );

  act<ExportOptions>(
    program
      .command('export')
      .description('write the results of a run or a sweep, or all of it as a bundle')
      .argument('<id>', 'a run or a sweep')
      .addOption(
        new Option('--format <format>', "ioh is IOHprofiler's; a bundle is for isoline import")
          .choices(['csv', 'jsonl', 'ioh', 'bundle'])
          .makeOptionMandatory(),
      )
      .option(
        '--out <path>',
        'a file; for ioh, a new folder (default for csv and jsonl: standard output)',
      )
      .addOption(
        new Option(
          '--rows <what>',
          'for csv and jsonl (default: runs for a sweep, improvements for a run)',
        ).choices(['runs', 'improvements', 'evaluations', 'changes']),
      ),
    [
      'isoline export last --format csv --out runs.csv',
      'isoline export last --rows evaluations --format csv > evaluations.csv',
      'isoline export last --format bundle --out study.isoline',
    ],
    async (session, id) => (await import('../studies/exchange')).exportTo(session, id),
  );

  act(
    program
      .command('import')
      .description('add the run or sweep in a bundle to the store; nothing in it is run')
      .argument('<file>'),
    ['isoline import study.isoline'],
    async (session, file) => (await import('../studies/exchange')).importFrom(session, file),
  );
}

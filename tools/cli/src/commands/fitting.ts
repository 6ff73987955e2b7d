import { type Limits, searchForModel, selectorOf } from '@isoline/fitting';
import type { Summary } from '@isoline/lab';
import {
  datasetOf,
  errorOf,
  MAX_KERNELS,
  MODE_NAMES,
  ModelEvaluator,
  type ModelSelector,
  type ModeName,
} from '@isoline/rbf-gene';
import { drawSeed } from '@isoline/spec';
import type { Table } from '@isoline/tables';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { warningsAbout } from '../fit/columns';
import { checkWritable, writeModel } from '../fit/model-file';
import { addPredictCommand } from '../fit/predicting';
import { describeResult, resultOf } from '../fit/result';
import {
  readTestTable,
  tableKeysOf,
  type TableOptions,
  withTableOptions,
} from '../fit/table-options';
import { type LabelOptions, labelsIn, wholeFrom, withLabelOptions } from '../options';
import { readBytes } from '../read-files';
import { act, notify, type Session } from '../session';
import { ProgressBar } from '../view/progress';

interface ModelOptions {
  readonly out: string;
  readonly test?: string;
}

interface FitOptions extends ModelOptions, TableOptions, Limits, LabelOptions {
  readonly mode: ModeName;
  readonly kernels?: number;
  readonly holdout?: number;
  readonly seed?: number;
}

const numberWhere =
  (isValid: (value: number) => boolean, expectation: string) =>
  (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && isValid(value)) return value;
    throw new InvalidArgumentError(`It must be a number ${expectation}.`);
  };

const withModelOptions = (command: Command): Command =>
  command
    .requiredOption('--out <model>', 'the JSON file to write')
    .option('--test <file>', 'rows on which to report the error; they influence nothing');

export function addFitCommands(program: Command): void {
  act<FitOptions>(
    withTableOptions(withModelOptions(withLabelOptions(program.command('fit'))))
      .description('evolve a model of a table with RBF-Gene')
      .argument('<data>', 'a table, such as a CSV file')
      .addOption(
        new Option('--mode <mode>', 'which reading of RBF-Gene')
          .choices(MODE_NAMES)
          .default('tuned'),
      )
      .option(
        '--kernels <k>',
        `at most so many (default: 40 in tuned mode, else ${MAX_KERNELS})`,
        wholeFrom(1, MAX_KERNELS),
      )
      .option(
        '--holdout <share>',
        'of the rows, kept from the search (default: 0.15, or all but 10,000 if that is more)',
        numberWhere((share) => share >= 0 && share < 1, 'from 0 to below 1'),
      )
      .option(
        '--seconds <s>',
        "search for at most so long; the model then depends on the machine's speed",
        numberWhere((seconds) => seconds > 0, 'above 0'),
      )
      .option(
        '--evaluations <n>',
        "search for at most so many evaluations (default: by the table's size, unless --seconds is given)",
        wholeFrom(1),
      )
      .option(
        '--seed <s>',
        'decides the validation rows and the search (default: drawn)',
        wholeFrom(0),
      ),
    [
      'isoline fit examples/rbf-gene.csv --target yield --out model.json',
      'isoline fit train.csv --target 9 --target 10 --test test.csv --seconds 60 --out model.json',
    ],
    fit,
  );

  addPredictCommand(program);

  act<ModelOptions>(
    withModelOptions(program.command('model'))
      .description('write the model of any RBF-Gene run, such as a fork of a fit')
      .argument('<run>'),
    ['isoline model last --out model.json'],
    extract,
  );
}

async function fit(session: Session<FitOptions>, file: string): Promise<void> {
  const { lab, options } = session;
  const { evaluations, seconds, mode, kernels, holdout, seed = drawSeed() } = options;
  const problem = {
    kind: 'rbf-gene',
    ...tableKeysOf(file, options),
    mode,
    kernels,
    holdout,
  } as const;
  const data = await readBytes(file);
  const evaluator = new ModelEvaluator({ ...problem, seed }, datasetOf(problem, data));
  const test = await prepare(evaluator, options);
  warningsAbout(evaluator.dataset).forEach(notify);

  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => interruption.abort());
  let bar: ProgressBar | undefined;
  const { summary, selector } = await searchForModel(lab, evaluator, data, {
    evaluations,
    seconds,
    labels: labelsIn(options),
    signal: interruption.signal,
    onProgress: (now) => (bar ??= new ProgressBar(process.stderr, now)).show(now),
  }).finally(() => bar?.clear());

  await deliver(session, summary, selector, test);
  if (summary.status !== 'finished' || interruption.signal.aborted)
    notify(
      `${summary.message ?? 'The search was cut short.'} To go on: isoline resume ${summary.id}, then isoline model.`,
    );
  if (interruption.signal.aborted) process.exitCode = 130;
}

async function extract(session: Session<ModelOptions>, run: string): Promise<void> {
  const { lab, options } = session;
  const summary = await lab.summary(run);
  const selector = await selectorOf(lab, summary);
  const test = await prepare(selector.evaluator, options);
  await deliver(session, summary, selector, test);
}

/** Finds what is wrong with the test rows or the model's place before any time is spent. */
async function prepare(
  evaluator: ModelEvaluator,
  { out, test }: ModelOptions,
): Promise<Table | undefined> {
  const table = test === undefined ? undefined : await readTestTable(test, evaluator.dataset);
  if (table) errorOf(evaluator.linearModel(), table);
  await checkWritable(out);
  return table;
}

async function deliver(
  { options, print }: Session<ModelOptions>,
  summary: Summary,
  selector: ModelSelector,
  test?: Table,
): Promise<void> {
  const chosen = selector.choose();
  await writeModel(options.out, chosen.model);
  await print(
    resultOf(summary, selector.evaluator, { chosen, file: options.out, test }),
    describeResult,
  );
}

import { InputError, messageOf } from '@isoline/core';
import type { Problem } from '@isoline/landscapes';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { split } from 'shlex';
import { wholeFrom } from '../options';

export interface EvaluatorOptions {
  readonly command?: string[];
  readonly ids?: boolean;
  readonly each?: string[];
  readonly result?: string;
  readonly module?: string;
  readonly workers?: number;
  readonly timeout?: number;
}

export const numberOption =
  (isPositive = false) =>
  (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && (value > 0 || !isPositive)) return value;
    throw new InvalidArgumentError(
      `It must be a number${isPositive ? ' above 0' : ''}, with a decimal point if any.`,
    );
  };

export const withEvaluatorOptions = (command: Command): Command =>
  command
    .addOption(
      new Option(
        '--command <cmd>',
        'a program that answers each line of JSON with a number or an object; no shell runs it',
      )
        .argParser(wordsOf)
        .conflicts(['module', 'each']),
    )
    .addOption(
      new Option(
        '--ids',
        "only a JSON line with the request's id is an answer; other output is a log",
      ).conflicts(['module', 'each']),
    )
    .addOption(
      new Option(
        '--each <cmd>',
        "a program to run once for each point, as in 'sim --x {x}'; {dir} is a fresh folder",
      )
        .argParser(wordsOf)
        .conflicts('module'),
    )
    .addOption(
      new Option(
        '--result <regex>',
        "with --each: the answer is this pattern's first group (default: the last line)",
      ).conflicts(['module', 'command']),
    )
    .option('--module <file>', 'a JavaScript file that exports a function')
    .option('--workers <w>', 'evaluators to run at once (default: 1)', wholeFrom(1, 1024))
    .option(
      '--timeout <s>',
      'seconds after which an evaluation has failed (default: no limit)',
      numberOption(true),
    );

export function evaluatorOf(
  options: EvaluatorOptions,
): Extract<Problem, { kind: 'command' | 'module' }> {
  const { command, ids, each, result, module } = options;
  if (command) return { kind: 'command', command, ...(ids && { ids }) };
  if (each) return { kind: 'command', command: each, each: true, ...(result && { result }) };
  if (module) return { kind: 'module', file: module };
  throw new InputError(
    'Name the evaluator with --command, --each or --module. "isoline init" writes one to start from.',
  );
}

function wordsOf(text: string): string[] {
  try {
    const words = split(text);
    if (words.length === 0) throw new Error('it is empty');
    return words;
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be split into words: ${messageOf(error)}.`);
  }
}

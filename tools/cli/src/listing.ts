import { IsolineError } from '@isoline/core';
import type { Lab, Summary } from '@isoline/lab';
import { notify, printLine } from './session';

/** Each sweep gives way to its concluded runs. One that cannot be read does not hide the others. */
export async function* runsIn(lab: Lab, summaries: readonly Summary[]): AsyncGenerator<Summary> {
  for (const summary of summaries) {
    try {
      yield* summary.runs ? lab.trials(summary.id) : [summary];
    } catch (error) {
      if (!(error instanceof IsolineError)) throw error;
      notify(error.message);
      process.exitCode = 1;
    }
  }
}

/** One JSON document, printed without holding the items. */
export async function printJsonList(
  items: AsyncIterable<unknown> | Iterable<unknown>,
): Promise<void> {
  let [text, separator] = ['[', ''];
  for await (const item of items) {
    text += separator;
    if (text.length > 1 << 16) {
      await printLine(text);
      text = '';
    }
    text += JSON.stringify(item);
    separator = ',';
  }
  await printLine(`${text}]`);
}

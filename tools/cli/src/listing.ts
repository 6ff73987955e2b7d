import { IsolineError } from '@isoline/core';
import type { Lab, Listed } from '@isoline/lab';
import { type Filter, matches } from '@isoline/listing';
import { notify, printLine } from './session';

/** Each sweep gives way to those of its concluded runs that pass the filter. One that cannot be read does not hide the others. */
export async function* runsIn(
  lab: Lab,
  listed: readonly Listed[],
  filter: Filter,
): AsyncGenerator<Listed> {
  for (const run of listed) {
    const { id, runs, profile } = run;
    try {
      if (!runs) yield run;
      else {
        for await (const trial of lab.trials(id)) {
          const settings = {
            ...profile?.settings,
            ...profile?.sweep!.cells[trial.cell],
            seed: trial.seed,
          };
          const own = { ...trial, name: run.name, profile: { settings } };
          if (matches(own, filter)) yield { ...trial, profile: own.profile };
        }
      }
    } catch (error) {
      if (!(error instanceof IsolineError)) throw error;
      notify(error.message);
      process.exitCode = 1;
    }
  }
}

/** One JSON document of summaries, printed without holding them. */
export async function printJsonList(
  items: AsyncIterable<Listed> | Iterable<Listed>,
): Promise<void> {
  let [text, separator] = ['[', ''];
  for await (const item of items) {
    text += separator;
    if (text.length > 1 << 16) {
      await printLine(text);
      text = '';
    }
    text += JSON.stringify({ ...item, profile: undefined });
    separator = ',';
  }
  await printLine(`${text}]`);
}

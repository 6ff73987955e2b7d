import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { InputError } from '@isoline/core';
import {
  changeLines,
  CHANGES_START,
  changesCsv,
  CSV_START,
  csvOf,
  evaluationLines,
  EVALUATIONS_START,
  evaluationsCsv,
  iohOf,
  JSON_LINES_START,
  jsonLinesOf,
  type RowKind,
} from '@isoline/report';
import { cannotRead } from '../read-files';
import { saveFile, saveFolder } from '../saving';
import { notify, type Session } from '../session';
import { count } from '../view/text';

export interface ExportOptions {
  readonly format: 'csv' | 'jsonl' | 'ioh' | 'bundle';
  readonly out?: string;
  readonly rows?: RowKind | 'evaluations' | 'changes';
}

/** Gzip's mark, and a header with no name or time, which tells a bundle from what gzip itself makes. */
const BUNDLE_START = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 4);

export async function exportTo(
  { lab, options, print }: Session<ExportOptions>,
  name: string,
): Promise<void> {
  const { id, runs } = await lab.summary(name);
  const { format, out, rows = runs ? 'runs' : 'improvements' } = options;
  const isTable = format === 'csv' || format === 'jsonl';
  if (!isTable && (rows === 'evaluations' || rows === 'changes'))
    throw new InputError(`--rows ${rows} needs --format csv or jsonl.`);

  if (isTable) {
    const [start, text] =
      rows === 'evaluations'
        ? [
            EVALUATIONS_START[runs ? 'sweep' : 'run'][format],
            { csv: evaluationsCsv, jsonl: evaluationLines }[format](lab, id),
          ]
        : rows === 'changes'
          ? [CHANGES_START[format], { csv: changesCsv, jsonl: changeLines }[format](lab, id)]
          : [
              { csv: CSV_START, jsonl: JSON_LINES_START }[format],
              { csv: csvOf, jsonl: jsonLinesOf }[format](lab, id, rows),
            ];
    await (out === undefined
      ? pipeline(text, process.stdout, { end: false })
      : saveFile(out, start, text));
  } else if (out === undefined) throw new InputError(`--format ${format} needs --out.`);
  else if (format === 'ioh') await saveFolder(out, iohOf(lab, id));
  else await saveFile(out, BUNDLE_START, lab.exportBundle(id));

  if (runs && runs.concluded < runs.all)
    notify(`Only ${count(runs.concluded)} of the sweep's ${count(runs.all)} runs are done.`);
  if (out !== undefined) await print({ id, format, out }, () => `Wrote ${out}.`);
}

export async function importFrom({ lab, print }: Session, file: string): Promise<void> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(file);
    } catch (error) {
      throw cannotRead(file, error);
    }
  }
  await print(
    await lab.importBundle(bytes()),
    ({ id, name, runs }) =>
      `Imported ${runs ? 'sweep' : 'run'} ${id}${name ? ` as ${JSON.stringify(name)}` : ''}. To check it: isoline verify ${id}`,
  );
}

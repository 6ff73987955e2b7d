import Papa from 'papaparse';

/** Text that a spreadsheet would take for a formula. A negative number is none. */
const FORMULA = /^(?!-\d+(\.\d+)?(e[+-]?\d+)?$)[=+\-@\t\r]/;

/** A formula gets an apostrophe. */
const csvLines = (rows: unknown[][]): string =>
  rows.length === 0 ? '' : `${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA })}\n`;

/** A table in pieces of some rows each. The first row is its header. */
export type Rows = AsyncGenerator<unknown[][]>;

export async function* csvText(table: Rows): AsyncGenerator<string> {
  for await (const rows of table) yield csvLines(rows);
}

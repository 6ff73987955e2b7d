import { compare, gather, type CompareOptions, totalsOf } from '@isoline/statistics';
import { InputError } from '@isoline/core';
import type { Summary } from '@isoline/lab';
import {
  comparisonSections,
  describeBasis,
  describeSweep,
  HTML_START,
  htmlOf,
  runReport,
  sweepReport,
  totalsBlocks,
} from '@isoline/report';
import { notify, type Session } from '../session';
import { describeBlock, describeSections } from '../view/report';
import { describePeople } from '../view/run';
import { count, shorten, table } from '../view/text';
import { saveFigures } from './figures';
import { checkReplaceable, saveFile } from '../saving';

export async function printTotals({ lab, print }: Session, summary: Summary): Promise<void> {
  const { id, runs, message } = summary;
  const design = await lab.design(id);
  const totals = await totalsOf(design, lab.trials(id));
  await print({ ...summary, ...totals }, () =>
    [
      `Sweep ${id}: ${describeSweep(summary, design)}${message ? `\n${message}` : ''}`,
      ...(summary.owner === null ? [] : [table(describePeople(summary))]),
      ...totalsBlocks(design, totals).map(describeBlock),
      ...(design.cells.length > 1 ? [`For intervals and tests: isoline compare ${id}`] : []),
    ].join('\n\n'),
  );
  if (runs!.failed > 0)
    notify(`${count(runs!.failed)} runs failed. "isoline report ${id} --out FILE" says why.`);
}

export async function printComparison(
  { lab, options, print }: Session<CompareOptions>,
  name: string,
): Promise<void> {
  const summary = await lab.summary(name);
  const { id, status, runs } = summary;
  if (!runs) {
    throw new InputError(
      `${id} is one run, and a comparison needs a sweep. "isoline ls --sweeps" lists them.`,
    );
  }
  const design = await lab.design(id);
  const comparison = compare(await gather(design, lab.trials(id)), options);
  await print(
    { id, status, runs, ...comparison },
    () =>
      `Sweep ${id}: ${describeSweep(summary, design)}\n\n${describeSections(comparisonSections(design, comparison))}`,
  );
}

/** Of the bar for all the importance. */
const BAR_WIDTH = 40;

export async function printImportance({ lab, print }: Session, name: string): Promise<void> {
  await print(await lab.importance(name), (result) => {
    const rows = result.variables.map(({ name: variable, importance }) => [
      shorten(variable, 60),
      importance.toFixed(3),
      '█'.repeat(Math.round(BAR_WIDTH * importance)),
    ]);
    return `${table([['VARIABLE', 'IMPORTANCE', ''], ...rows], [1])}\n\n${describeBasis(result)}`;
  });
}

export interface ReportOptions extends CompareOptions {
  readonly out: string;
  readonly svg?: string;
}

export async function writeReport(
  { lab, options, print }: Session<ReportOptions>,
  name: string,
): Promise<void> {
  const { out, svg } = options;
  const summary = await lab.summary(name);
  await checkReplaceable(out, HTML_START);
  const report = await (summary.runs
    ? sweepReport(lab, summary, options)
    : runReport(lab, summary));
  const figures = svg === undefined ? [] : await saveFigures(svg, report);
  await saveFile(out, HTML_START, [htmlOf(report)]);
  await print({ id: summary.id, out, figures }, () =>
    svg === undefined ? `Wrote ${out}.` : `Wrote ${out}, and ${figures.length} charts in ${svg}.`,
  );
}

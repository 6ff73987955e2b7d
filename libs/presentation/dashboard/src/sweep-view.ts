import {
  type CompareOptions,
  defaultMeasure,
  factorsOf,
  hasGoal,
  stratify,
} from '@isoline/statistics';
import { InputError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { type Block, note, rounded, sweepReport } from '@isoline/report';
import type { SweepView } from './views';
import { withoutFlags } from './wording';

const MAX_ROWS = 500;

export async function sweepView(lab: Lab, id: string, options: CompareOptions): Promise<SweepView> {
  const [summary, design] = await Promise.all([lab.summary(id), lab.design(id)]);
  if (!summary.runs) throw new InputError(`${id} is one run, and not a sweep.`);
  const { subtitle, sections } = await sweepReport(lab, summary, options);
  return {
    description: subtitle,
    factors: factorsOf(design),
    by: stratify(design, options.by).by,
    measures: design.cells.some(hasGoal) ? ['evaluations', 'best'] : ['best'],
    measure: options.measure ?? defaultMeasure(design),
    sections: sections.map(({ title, blocks }) => ({
      title,
      blocks: blocks.flatMap(shortened).map(withPlainReasons),
    })),
  };
}

function withPlainReasons(block: Block): Block {
  if (block.kind !== 'table') return block;
  const why = block.columns.findIndex(({ heading }) => heading === 'Why');
  return why < 0
    ? block
    : { ...block, rows: block.rows.map((row) => row.with(why, withoutFlags(row[why]))) };
}

function shortened(block: Block): Block[] {
  if (block.kind !== 'table' || block.rows.length <= MAX_ROWS) return [block];
  return [
    { ...block, rows: block.rows.slice(0, MAX_ROWS) },
    note(`The first ${MAX_ROWS} of ${rounded(block.rows.length)} rows. The report has them all.`),
  ];
}

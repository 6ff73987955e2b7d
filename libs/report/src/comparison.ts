import {
  type CellStatistics,
  type CellTotals,
  type Comparison,
  type Contrast,
  hasGoal,
  labelOf,
  SIGNIFICANCE,
} from '@isoline/analysis';
import type { Design } from '@isoline/spec';
import { type Block, type Column, note, type Section, type Table, tableOf, text } from './document';
import { chance, describeAnova, percent, rounded, withInterval } from './wording';

const MEASURES = { evaluations: 'Evaluations', best: 'Best fitness' } as const;

const settingColumns = <Item>(
  [first]: readonly Item[],
  settingsOf: (item: Item) => CellTotals['settings'],
): Column<Item>[] =>
  Object.keys(settingsOf(first)).map((name) => [name, (item) => labelOf(settingsOf(item)[name])]);

/** A row for each cell: its settings, how many of its runs there are, and then these columns. */
function cellTable<Cell extends CellTotals>(cells: readonly Cell[], rest: Column<Cell>[]): Table {
  const counts: Column<Cell>[] = [['Runs', ({ runs }) => rounded(runs)]];
  if (cells.some(({ failed }) => failed > 0))
    counts.push(['Failed', ({ failed }) => rounded(failed)]);
  return tableOf(
    cells,
    settingColumns(cells, ({ settings }) => settings),
    [...counts, ...rest],
  );
}

export function totalsTable(design: Design, cells: readonly CellTotals[]): Table {
  const evaluations: Column<CellTotals> = ['Mean evaluations', (c) => rounded(c.meanEvaluations)];
  const best: Column<CellTotals> = ['Mean best', ({ meanBest }) => rounded(meanBest)];
  if (!design.cells.some(hasGoal)) return cellTable(cells, [evaluations, best]);
  return cellTable(cells, [
    ['Successes', ({ successes }) => rounded(successes)],
    evaluations,
    ['ERT', ({ ert }) => rounded(ert)],
    best,
  ]);
}

export function comparisonSections(comparison: Comparison): Section[] {
  const estimates = { title: 'Estimates', blocks: estimateBlocks(comparison) };
  if (comparison.contrasts.length === 0) return [estimates];
  return [estimates, { title: `Comparison by ${comparison.by}`, blocks: testBlocks(comparison) }];
}

function estimateBlocks({ cells, measure }: Comparison): Block[] {
  const column = (
    heading: string,
    name: keyof CellStatistics['estimates'],
    format = rounded,
  ): Column<CellStatistics> => [heading, ({ estimates }) => withInterval(estimates[name], format)];
  if (measure === 'best') {
    return [
      cellTable(cells, [column('Mean best', 'meanBest'), column('Median best', 'medianBest')]),
      note('The best fitness of each run, with 95% confidence intervals.'),
    ];
  }
  const hasNoHit = cells.every(({ successes }) => successes === 0);
  return [
    cellTable(cells, [
      column('Success', 'successRate', percent),
      column('Mean', 'meanEvaluations'),
      column('Median', 'medianEvaluations'),
      column('ERT', 'ert'),
    ]),
    note(
      'Evaluations to the target, with 95% confidence intervals. The mean counts a capped or failed run at its cap, and so is a lower bound; the median is ∞ where it lies past the cap; ERT is all evaluations over the successes.',
    ),
    ...(hasNoHit
      ? [text('No run hit the target. --measure best compares their best fitness.')]
      : []),
  ];
}

function testBlocks({ by, contrasts, anova, measure }: Comparison): Block[] {
  const better = ({ pHolm, effect, first, second }: Contrast): string =>
    pHolm >= SIGNIFICANCE ? '–' : effect > 0 ? first : second;
  return [
    tableOf(
      contrasts,
      [
        ...settingColumns(contrasts, ({ within }) => within),
        ['A', ({ first }) => first],
        ['B', ({ second }) => second],
        ['Better', better],
      ],
      [
        [`${MEASURES[measure]}, A − B`, ({ difference }) => withInterval(difference)],
        ['A won/tied/lost', ({ wins, ties, losses }) => `${wins}/${ties}/${losses}`],
        ['Effect', ({ effect }) => effect.toFixed(2)],
        ['p (Holm)', ({ pHolm }) => chance(pHolm)],
      ],
    ),
    note(
      `Wilcoxon's signed-rank test on runs that share their seeds, with Holm's correction over this table; one is named better where p < ${SIGNIFICANCE}. The effect is the rank-biserial correlation, which is 1 where A always wins.`,
    ),
    ...(anova ? [text(`ANOVA, main effect of ${by}: ${describeAnova(anova)}.`)] : []),
  ];
}

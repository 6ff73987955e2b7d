import { formatAmong, formatOfFitness } from '@isoline/charts';
import {
  type CellStatistics,
  type CellTotals,
  type Comparison,
  type Contrast,
  hasGoal,
  hasNoise,
  impliedPaths,
  labelOf,
  areComparable,
  hasObjectives,
  SIGNIFICANCE,
  type SweepTotals,
} from '@isoline/statistics';
import { spaceOf } from '@isoline/landscapes';
import type { Design } from '@isoline/spec';
import { type Block, type Column, note, type Section, type Table, tableOf, text } from './document';
import { pValue, describeAnova, percent, rounded, valuesIn, withInterval } from './wording';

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
  if (cells.some(({ infeasible }) => infeasible > 0))
    counts.push(['Infeasible', ({ infeasible }) => rounded(infeasible)]);
  return tableOf(
    cells,
    settingColumns(cells, ({ settings }) => settings),
    [...counts, ...rest],
  );
}

/** What differs between the cells besides the factors themselves: what a label stands for, and the defaults that follow. */
function differenceBlocks(design: Design, { differing, cells }: SweepTotals): Block[] {
  const paths = impliedPaths(design, {
    differing,
    resolved: cells.map(({ resolved }) => resolved),
  });
  if (paths.length === 0) return [];
  const columns = paths.map((path): Column<CellTotals> => [
    Object.hasOwn(cells[0].settings, path) ? `${path} (resolved)` : path,
    ({ resolved }) => labelOf(resolved[path] ?? '–'),
  ]);
  return [
    text('With every default worked out, the cells also differ in these settings.'),
    tableOf(cells, [...settingColumns(cells, ({ settings }) => settings), ...columns], []),
  ];
}

/** What a run's best is, where it is not simply its best fitness. */
function measureNotes(design: Design): Block[] {
  if (!hasObjectives(design)) return noiseNotes(design);
  const { reference } = spaceOf(design.cells[0].setup.problem);
  const against = !areComparable(design.cells)
    ? ' Cells whose reference points differ are not tested against each other.'
    : reference
      ? ` The reference point is ${reference.join(', ')}.`
      : '';
  const noise = hasNoise(design) ? ' Under noise, lucky draws make it too large.' : '';
  return [
    note(
      `With several objectives, a run's best is the hypervolume of its front.${against}${noise}`,
    ),
  ];
}

function noiseNotes(design: Design): Block[] {
  if (!hasNoise(design)) return [];
  const hits = design.cells.some(hasGoal)
    ? ' One lucky draw stops a run, so it is a success only if that mean reaches the target too.'
    : '';
  return [
    note(
      `Where fitness is noisy, a run's best is the mean of fresh evaluations of its best genome.${hits}`,
    ),
  ];
}

const feasibilityNotes = ({ cells }: SweepTotals): Block[] =>
  cells.some(({ infeasible }) => infeasible > 0)
    ? [
        note(
          'A run that found no feasible point has no best and no hit, so the best fitness is that of the others. In a test it loses to any run that found one.',
        ),
      ]
    : [];

const bestOf = (design: Design): string => (hasObjectives(design) ? 'hypervolume' : 'best');

export function totalsBlocks(design: Design, totals: SweepTotals): Block[] {
  const evaluations: Column<CellTotals> = ['Mean evaluations', (c) => rounded(c.meanEvaluations)];
  const columns: Column<CellTotals>[] = design.cells.some(hasGoal)
    ? [
        ['Successes', ({ successes }) => rounded(successes)],
        evaluations,
        ['ERT', ({ ert }) => rounded(ert)],
      ]
    : [evaluations];
  const format = formatOfFitness(totals.cells.map(({ meanBest }) => meanBest));
  return [
    cellTable(totals.cells, [
      ...columns,
      [`Mean ${bestOf(design)}`, ({ meanBest }) => format(meanBest)],
    ]),
    ...measureNotes(design),
    ...feasibilityNotes(totals),
    ...differenceBlocks(design, totals),
  ];
}

export function comparisonSections(design: Design, comparison: Comparison): Section[] {
  const { by, contrasts } = comparison;
  return [
    {
      title: 'Estimates',
      blocks: [
        ...estimateBlocks(comparison, bestOf(design)),
        ...measureNotes(design),
        ...feasibilityNotes(comparison),
      ],
    },
    { title: 'Settings that differ', blocks: differenceBlocks(design, comparison) },
    { title: `Comparison by ${by}`, blocks: contrasts.length > 0 ? testBlocks(comparison) : [] },
  ].filter(({ blocks }) => blocks.length > 0);
}

function estimateBlocks({ cells, measure }: Comparison, best: string): Block[] {
  const column = (
    heading: string,
    name: keyof CellStatistics['estimates'],
    formatFor = formatAmong,
  ): Column<CellStatistics> => {
    const format = formatFor(cells.flatMap(({ estimates }) => valuesIn(estimates[name])));
    return [heading, ({ estimates }) => withInterval(estimates[name], format)];
  };
  if (measure === 'best') {
    return [
      cellTable(cells, [
        column(`Mean ${best}`, 'meanBest', formatOfFitness),
        column(`Median ${best}`, 'medianBest', formatOfFitness),
      ]),
      note(
        'The best fitness of each run, with 95% confidence intervals. A mean has one from eight runs that are not all equal.',
      ),
    ];
  }
  const hasNoHit = cells.every(({ successes }) => successes === 0);
  return [
    cellTable(cells, [
      column('Success', 'successRate', () => percent),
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
        ['p (Holm)', ({ pHolm }) => pValue(pHolm)],
      ],
    ),
    note(
      `Wilcoxon's signed-rank test on runs that share their seeds, with Holm's correction over this table; one is named better where p < ${SIGNIFICANCE}. The effect is the rank-biserial correlation, which is 1 where A always wins.`,
    ),
    ...(anova ? [text(`ANOVA, main effect of ${by}: ${describeAnova(anova)}.`)] : []),
  ];
}

import {
  compare,
  type Curve,
  gather,
  hasConstraints,
  hasGoal,
  hasNoise,
  stratify,
  type CompareOptions,
} from '@isoline/statistics';
import type { Lab, Summary, Trial } from '@isoline/lab';
import { type Design, studyOf } from '@isoline/spec';
import { comparisonSections } from './comparison';
import { figures, note, type Report, type Section, tableOf, text } from './document';
import { specSection } from './spec-section';
import {
  convergenceFigures,
  estimateFigures,
  type Panels,
  runningTimeFigures,
} from './sweep-figures';
import { rounded } from './wording';

// The tables hold every cell and count every run. The charts stay within what can be read.
const MAX_PANELS = 24;
const MAX_SERIES = 8;
const MAX_CURVES = 1000;
const MAX_FAILURES = 20;

export async function sweepReport(
  lab: Lab,
  summary: Summary,
  options: CompareOptions = {},
): Promise<Report> {
  const design = await lab.design(summary.id);
  // The last cell of a sweep of forks is its control, without which no other can be read.
  const charted = <Level>(levels: readonly Level[]): Level[] =>
    design.origin
      ? [...levels.slice(0, -1).slice(0, MAX_SERIES - 1), levels.at(-1)!]
      : levels.slice(0, MAX_SERIES);
  const strata = stratify(design, options.by)
    .strata.slice(0, MAX_PANELS)
    .map(({ settings, cells }) => ({ settings, cells: charted(cells) }));
  const curves = new Map(strata.flatMap(({ cells }) => cells.map((cell) => [cell, [] as Curve[]])));
  const failures: Trial[] = [];
  async function* trials(): AsyncGenerator<Trial> {
    for await (const trial of lab.trials(summary.id, { curves: true })) {
      if (trial.replicate <= MAX_CURVES) curves.get(trial.cell)?.push(trial.curve!);
      if (trial.status === 'failed' && failures.length < MAX_FAILURES) failures.push(trial);
      yield trial;
    }
  }

  const results = await gather(design, trials());
  const comparison = compare(results, options);
  const levels = charted(comparison.levels);
  return {
    title: `Sweep ${summary.id}`,
    subtitle: describeSweep(summary, design),
    sections: [
      ...comparisonSections(design, comparison),
      ...(failures.length > 0 ? [failureSection(failures, summary.runs!.failed)] : []),
      ...chartSections({ results, curves, comparison: { ...comparison, strata, levels } }),
      studySection(design),
    ],
  };
}

export function describeSweep({ status, seed, runs }: Summary, design: Design): string {
  const { all, concluded, failed } = runs!;
  const { cells, origin } = design;
  return [
    `${cells.length > 1 ? `${rounded(cells.length)} cells of ` : ''}${rounded(design.runs)} run${design.runs === 1 ? '' : 's'}`,
    origin && `forked from ${origin.run} after evaluation ${rounded(origin.at)}`,
    `seed ${seed}`,
    concluded < all && `${status} with ${rounded(concluded)} of ${rounded(all)} done`,
    failed > 0 && `${rounded(failed)} failed`,
  ]
    .filter(Boolean)
    .join(', ');
}

function chartSections(panels: Panels): Section[] {
  const { design } = panels.results;
  const { cells, runs } = design;
  const charted = panels.curves.size;
  const overview = [note('With 95% confidence intervals.'), figures(...estimateFigures(panels))];
  if (charted < cells.length)
    overview.push(text(`The charts show ${charted} of the ${rounded(cells.length)} cells.`));
  const which = runs > MAX_CURVES ? `first ${rounded(MAX_CURVES)} runs` : 'runs';
  const sections = [
    { title: 'At a glance', blocks: overview },
    {
      title: 'Convergence',
      blocks: hasNoise(design)
        ? [
            text(
              'Fitness is noisy, so the best so far is a record of lucky draws, and is not drawn.',
            ),
          ]
        : [
            note(
              `The median of each cell's ${which}, in a band from the lower quartile to the upper. A run that has ended keeps its best.${hasConstraints(design) ? ' A run counts from its first feasible point.' : ''}`,
            ),
            figures(...convergenceFigures(panels)),
          ],
    },
  ];
  if (!cells.some(hasGoal)) return sections;
  return [
    ...sections,
    { title: 'Running times', blocks: [figures(...runningTimeFigures(panels))] },
  ];
}

const failureSection = (listed: readonly Trial[], all: number): Section => ({
  title: all > listed.length ? `The first of ${rounded(all)} failed runs` : 'Failed runs',
  blocks: [
    tableOf(
      listed,
      [
        ['Run', ({ id }) => id],
        ['Why', ({ message }) => message ?? ''],
      ],
      [['Evaluations', ({ evaluations }) => rounded(evaluations)]],
    ),
  ],
});

const studySection = (design: Design): Section =>
  design.origin
    ? specSection('Spec', design.spec, 'Of the run that was forked.')
    : specSection('Study', studyOf(design), '"isoline sweep" makes the same runs from it.');

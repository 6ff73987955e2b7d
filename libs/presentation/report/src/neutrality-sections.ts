import { algorithms } from '@isoline/algorithms';
import { lineChart, type Series, stripChart } from '@isoline/charts';
import { ageAfter, isVectors } from '@isoline/encodings';
import type { Epoch, Lineage, Story, Summary } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import { migrationBlocks } from './islands-section';
import { type Column, figures, note, type Section, tableOf, text } from './document';
import type { RunContext } from './run-context';
import { rounded } from './wording';

const LISTED = 12;
export const RIVALS =
  'This algorithm breeds no points, so each is traced to its rival: the member that it challenged, or else the best.';
const ESCAPE_ISLAND: Column<Epoch> = ['On island', ({ escape }) => String(escape?.island ?? '')];
const CHANGES = ['better', 'worse', 'neutral'] as const;

/** An optimizer's points have no parents. Each is recorded against the member that it challenges, or else the best. */
export const hasParents = ({ algorithm }: Summary): boolean =>
  !algorithms.get(algorithm)?.asksForPoints;

/** A birth's `distance` is squared, which for bits and bases is the count that differ. For vectors people expect its root. */
export const lengthOf = ({ problem }: Summary, distance: number): number =>
  isVectors(spaceOf(problem!).encoding) ? Math.sqrt(distance) : distance;

/** The age beside what mutation alone would give at the run's present rate. */
export function ageSeries({ samples, settings }: Story, by: 'generation' | 'evaluation'): Series[] {
  const pointsOf = (ageOf: (sample: Story['samples'][number]) => number) =>
    samples.map((sample) => ({ x: sample[by], y: ageOf(sample) }));
  return [
    { label: 'This run', points: pointsOf(({ helixAge }) => helixAge!) },
    {
      label: 'Theory, for mutation alone',
      dashed: true,
      points: pointsOf(({ generation }) => ageAfter(generation, settings.mutation.perBit!)),
    },
  ];
}

const ageChart = (story: Story): string =>
  lineChart({
    title: 'Age of the double helix',
    x: { label: 'Generations' },
    y: { label: 'Age' },
    series: ageSeries(story, 'generation'),
  });

export function helixSection({ story }: RunContext): Section | undefined {
  if (!story.helix || story.samples.length === 0) return undefined;
  return {
    title: 'Double helix',
    blocks: [
      figures({
        name: 'helix',
        caption: 'The share of bits in which the two strands agree',
        svg: ageChart(story),
      }),
    ],
  };
}

export async function plateausSection({ lab, summary }: RunContext): Promise<Section | undefined> {
  const { count, epochs } = await lab.plateaus(summary.id);
  if (count === 0) return undefined;
  const longest = epochs
    .toSorted((one, other) => other.length - one.length)
    .slice(0, LISTED)
    .sort((one, other) => one.from - other.from);
  const x = { label: 'Evaluations', domain: [0, summary.evaluations] as [number, number] };
  const levels = lineChart({
    title: 'Plateaus',
    x,
    y: { label: 'Best so far' },
    series: [
      {
        shape: 'step',
        points: epochs.flatMap(({ from, length, fitness: y }) => [
          { x: from, y },
          { x: from + length, y },
        ]),
      },
    ],
    spans: longest
      .filter(({ length }) => length > summary.evaluations / 50)
      .map(({ from, length }) => ({ from, to: from + length })),
  });
  const drift = lineChart({
    title: 'Drift',
    x: { label: 'Length of the epoch', log: true },
    y: { label: 'Distance that the centroid moved' },
    series: [
      {
        shape: 'dots',
        points: epochs.flatMap(({ length, centroidTravel: y }) =>
          y === null || length === 0 ? [] : [{ x: length, y }],
        ),
      },
    ],
  });
  return {
    title: 'Plateaus',
    blocks: [
      figures(
        { name: 'plateaus', caption: 'The long epochs are shaded', svg: levels },
        { name: 'drift', caption: 'How far the population drifted in each epoch', svg: drift },
      ),
      tableOf(
        longest,
        [],
        [
          [
            summary.front ? 'Hypervolume' : 'Fitness',
            ({ fitness }) => String(Number(fitness.toPrecision(6))),
          ],
          ['From', ({ from }) => rounded(from)],
          ['Length', ({ length }) => rounded(length)],
          ['Centroid moved', ({ centroidTravel }) => centroidTravel?.toFixed(2) ?? ''],
          [
            hasParents(summary) ? 'Escape, from its parent' : 'Escape, from its rival',
            ({ escape }) =>
              escape && escape.change !== 'founder'
                ? rounded(lengthOf(summary, escape.distance))
                : '',
          ],
          ...(epochs.some(({ escape }) => escape?.island !== undefined) ? [ESCAPE_ISLAND] : []),
        ],
      ),
      note(
        `The ${rounded(longest.length)} longest of ${rounded(count)} epochs. An epoch lasts from one new ${summary.best?.constraints ? 'feasible ' : ''}best to the next.`,
      ),
    ],
  };
}

export const FRONT_LINEAGE =
  'This is the line of the latest point that advanced the front. A step is neutral where neither point dominates.';

function lineageCharts({ steps }: Lineage): { fitness: string; changes: string } {
  const x = { label: 'Steps from the founder' };
  const pointsOf = (own: Lineage['steps']) =>
    own.flatMap(({ depth, fitness }) => (fitness === null ? [] : [{ x: depth, y: fitness }]));
  const dots = (change: string, colour: number) => ({
    label: change,
    colour,
    shape: 'dots' as const,
    points: pointsOf(steps.filter((step) => step.change === change)),
  });
  return {
    fitness: lineChart({
      title: 'Lineage',
      x,
      y: { label: 'Fitness' },
      series: [
        { shape: 'step', colour: 2, points: pointsOf(steps) },
        dots('better', 0),
        dots('worse', 1),
      ],
    }),
    changes: stripChart({
      title: 'Steps',
      x,
      series: CHANGES,
      rows: CHANGES.map((label, series) => ({
        label,
        stretches: steps
          .filter(({ change }) => change === label)
          .map(({ depth }) => ({ series, from: depth - 1, to: depth })),
      })),
    }),
  };
}

export async function lineageSection({
  lab,
  summary,
}: Omit<RunContext, 'story'>): Promise<Section | undefined> {
  const lineage = await lab.lineage(summary.id);
  if (lineage.steps.length < 2) return undefined;
  const { fitness, changes } = lineageCharts(lineage);
  const counts = CHANGES.map((change) => `${rounded(lineage.counts[change])} ${change}`).join(', ');
  const steps = { name: 'lineage-steps', caption: 'Each step', svg: changes };
  const ancestors = { name: 'lineage', caption: 'The fitness of its ancestors', svg: fitness };
  return {
    title: 'Lineage',
    blocks: [
      text(
        hasParents(summary)
          ? `The best individual descends from a founder by these steps: ${counts}. Of two parents, the line follows the nearer.`
          : `The best point was reached by these steps: ${counts}. ${RIVALS}`,
      ),
      ...(summary.best?.constraints
        ? [note('A step is judged by its violation first, and then by its fitness.')]
        : []),
      ...(summary.front ? [note(FRONT_LINEAGE), figures(steps)] : [figures(ancestors, steps)]),
      ...migrationBlocks(lineage),
    ],
  };
}

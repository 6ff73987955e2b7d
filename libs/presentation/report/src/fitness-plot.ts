import type { LineChart, Series } from '@isoline/charts';
import type { Story } from '@isoline/lab';
import { labelOf } from '@isoline/statistics';

/** The best so far, over so many evaluations. */
export function recordOf(
  { improvements }: Pick<Story, 'improvements'>,
  evaluations: number,
): Series {
  const points = improvements
    .filter(({ evaluation }) => evaluation <= evaluations)
    .map(({ evaluation, fitness }) => ({ x: evaluation, y: fitness }));
  const end = points.slice(-1).map(({ y }) => ({ x: evaluations, y }));
  return { label: 'Best so far', shape: 'step', points: [...points, ...end] };
}

/** Which settings changed to what. */
export const describeChange = ({ set }: Story['changes'][number]): string =>
  Object.entries(set)
    .map(([path, value]) => `${path}=${labelOf(value)}`)
    .join(', ');

/** A run's fitness, or its hypervolume, against its evaluations, with its fork and its swaps marked. */
export function fitnessPlot(
  story: Story,
  evaluations: number,
): Pick<LineChart, 'y' | 'series' | 'marks'> {
  const { samples, changes, forkedAt } = story;
  const record = recordOf(story, evaluations);
  const hasFront = story.objectives !== undefined;
  const sampled = (name: 'best' | 'mean') =>
    samples.map((sample) => ({ x: sample.evaluation, y: sample[name] }));
  return {
    y: { label: hasFront ? 'Hypervolume' : 'Fitness' },
    series: hasFront
      ? [record]
      : [
          record,
          { label: "Population's mean", points: sampled('mean') },
          { label: "Population's best", points: sampled('best'), dashed: true },
        ],
    marks: [
      ...(forkedAt === null ? [] : [{ x: forkedAt, label: 'fork' }]),
      ...changes.map((change) => ({ x: change.at, label: describeChange(change) })),
    ],
  };
}

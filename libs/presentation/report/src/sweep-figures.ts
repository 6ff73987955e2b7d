import { type Axis, type Interval, intervalChart, lineChart } from '@isoline/charts';
import {
  type CellStatistics,
  type Comparison,
  convergence,
  type Curve,
  hasObjectives,
  labelOf,
  runningTimes,
  type Stratum,
  type SweepResults,
} from '@isoline/statistics';
import type { Figure } from './document';
import { describeSettings } from './wording';

/** What a sweep's charts show: a panel for each stratum, and a series for each level. */
export interface Panels {
  readonly results: SweepResults;
  readonly comparison: Comparison;
  /** By cell. */
  readonly curves: ReadonlyMap<number, readonly Curve[]>;
}

/** At how many evaluations a convergence curve is read. They are evenly spaced on a log scale. */
const MOMENTS = 160;

export function estimateFigures({ comparison }: Panels): Figure[] {
  const { measure, levels, strata, cells } = comparison;
  const draw = (name: keyof CellStatistics['estimates'], x: Axis): Figure => {
    const intervalOf = (cell: number, series: number): Interval => ({
      series,
      ...cells[cell].estimates[name],
    });
    const byLevel = levels.map((label, level) => ({
      label,
      intervals: [intervalOf(strata[0].cells[level], level)],
    }));
    const byStratum = strata.map(({ settings, cells }) => ({
      label: Object.values(settings).map(labelOf).join(', '),
      intervals: cells.map(intervalOf),
    }));
    const [series, rows] = strata.length > 1 ? [levels, byStratum] : [[], byLevel];
    const factors = Object.keys(strata[0].settings).join(', ') || comparison.by;
    const caption = factors ? `${x.label} by ${factors}` : x.label;
    return { name, caption, svg: intervalChart({ title: caption, x, series, rows }) };
  };
  if (measure === 'best')
    return [draw('meanBest', { label: 'Mean best' }), draw('medianBest', { label: 'Median best' })];
  return [
    draw('meanEvaluations', { label: 'Mean evaluations' }),
    draw('successRate', { label: 'Success rate', domain: [0, 1], percent: true }),
  ];
}

export function convergenceFigures(panels: Panels): Figure[] {
  const { results, comparison, curves } = panels;
  const { origin } = results.design;
  return eachPanel(panels, 'convergence', 'Best so far', (title, { cells }, end) => {
    const start = Math.min(end, Math.max(10, (origin?.at ?? 0) / 2));
    const moments = Array.from({ length: MOMENTS + 1 }, (_, at) =>
      Math.round(start * (end / start) ** (at / MOMENTS)),
    );
    return lineChart({
      title,
      x: { label: 'Evaluations', log: true, domain: [start, end] },
      y: { label: hasObjectives(results.design) ? 'Hypervolume' : 'Best fitness so far' },
      series: cells.map((cell, level) => ({
        label: comparison.levels[level],
        points: convergence(curves.get(cell) ?? [], moments).map(
          ({ evaluation, quartiles: [low, y, high] }) => ({ x: evaluation, y, low, high }),
        ),
      })),
      marks: origin ? [{ x: origin.at, label: 'fork' }] : [],
    });
  });
}

export function runningTimeFigures(panels: Panels): Figure[] {
  const { results, comparison } = panels;
  return eachPanel(panels, 'running-times', 'Runs that have hit', (title, { cells }, end) =>
    lineChart({
      title,
      x: { label: 'Evaluations', domain: [0, end] },
      y: { label: 'Runs that have hit the target', domain: [0, 1], percent: true },
      series: cells.map((cell, level) => {
        const runs = results.runs[cell];
        const steps = runningTimes(runs).map(({ evaluation, share }) => ({
          x: evaluation,
          y: share,
        }));
        const last = { x: end, y: steps.at(-1)?.y ?? 0 };
        return {
          label: comparison.levels[level],
          shape: 'step',
          points: runs.length === 0 ? [] : [{ x: 0, y: 0 }, ...steps, last],
        };
      }),
    }),
  );
}

/** `end` is the length of the stratum's longest run. */
function eachPanel(
  { results, comparison }: Panels,
  name: string,
  title: string,
  draw: (title: string, stratum: Stratum, end: number) => string,
): Figure[] {
  return comparison.strata.map((stratum, index) => {
    const runs = stratum.cells.flatMap((cell) => results.runs[cell]);
    const end = runs.reduce((most, { cost }) => Math.max(most, cost), 1);
    const caption = describeSettings(stratum.settings) || title;
    return { name: `${name}-${index + 1}`, caption, svg: draw(caption, stratum, end) };
  });
}

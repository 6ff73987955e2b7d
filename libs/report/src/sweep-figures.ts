import {
  type Comparison,
  convergence,
  type Curve,
  labelOf,
  type Results,
  runningTimes,
  type Stratum,
} from '@isoline/analysis';
import { intervalChart, lineChart } from '@isoline/charts';
import { MEASURES } from './comparison';
import type { Figure } from './document';
import { describeSettings } from './wording';

/** What a sweep's charts show: a panel for each stratum, and a series for each level. */
export interface Panels {
  readonly results: Results;
  readonly comparison: Comparison;
  /** By cell. */
  readonly curves: ReadonlyMap<number, readonly Curve[]>;
}

/** At how many evenly spaced evaluations a convergence curve is read. */
const MOMENTS = 160;

export function meansFigure({ comparison }: Panels): Figure {
  const { measure, levels, strata, cells } = comparison;
  const label = `${MEASURES[measure]}, mean`;
  const intervalOf = (cell: number, series: number) => ({
    series,
    ...cells[cell].estimates[measure === 'best' ? 'meanBest' : 'meanEvaluations'],
  });
  const rowsOfLevels = (): { label: string; intervals: ReturnType<typeof intervalOf>[] }[] =>
    levels.map((label, level) => ({
      label,
      intervals: [intervalOf(strata[0].cells[level], level)],
    }));
  const chart =
    strata.length === 1
      ? { series: [], rows: rowsOfLevels() }
      : {
          series: levels,
          rows: strata.map(({ settings, cells }) => ({
            label: Object.values(settings).map(labelOf).join(', '),
            intervals: cells.map(intervalOf),
          })),
        };
  const caption = 'Means, with 95% confidence intervals';
  return { name: 'means', caption, svg: intervalChart({ title: caption, x: { label }, ...chart }) };
}

export function convergenceFigures(panels: Panels): Figure[] {
  const { results, comparison, curves } = panels;
  const { origin } = results.design;
  return eachPanel(panels, 'convergence', 'Best so far', (title, { cells }, end) => {
    const moments = Array.from({ length: MOMENTS }, (_, at) =>
      Math.ceil(((at + 1) * end) / MOMENTS),
    );
    return lineChart({
      title,
      x: { label: 'Evaluations', domain: [0, end] },
      y: { label: 'Best fitness so far' },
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
        const runs = results.outcomes[cell];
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
    const runs = stratum.cells.flatMap((cell) => results.outcomes[cell]);
    const end = runs.reduce((most, { cost }) => Math.max(most, cost), 1);
    const caption = describeSettings(stratum.settings) || title;
    return { name: `${name}-${index + 1}`, caption, svg: draw(caption, stratum, end) };
  });
}

import type { Story } from '@isoline/lab';
import { count, figure } from './text';

const ROWS = 10;
const COLUMNS = 64;

/** The best so far and the population's mean against evaluations, with a mark under each swap. */
export function plot(
  { improvements, samples, changes, forkedAt, objectives }: Story,
  evaluations: number,
): string {
  const columnOf = (evaluation: number): number =>
    Math.max(0, Math.ceil((evaluation / evaluations) * COLUMNS) - 1);
  const curve = <Point extends { evaluation: number }>(
    points: readonly Point[],
    valueOf: (point: Point) => number,
  ): (number | undefined)[] => {
    const values = new Array<number | undefined>(COLUMNS).fill(undefined);
    for (const point of points)
      if (point.evaluation <= evaluations && Number.isFinite(valueOf(point)))
        values[columnOf(point.evaluation)] = valueOf(point);
    for (let column = 1; column < COLUMNS; column++) values[column] ??= values[column - 1];
    return values;
  };
  const curves = {
    '·': curve(objectives ? [] : samples, ({ mean }) => mean),
    '━': curve(improvements, ({ fitness }) => fitness),
  };
  const values = Object.values(curves)
    .flat()
    .filter((value) => value !== undefined);
  if (values.length === 0) return 'There is no feasible point to plot yet.';
  const [low, high] = [Math.min(...values), Math.max(...values)];

  const grid = Array.from({ length: ROWS }, () => new Array<string>(COLUMNS).fill(' '));
  const axis = new Array<string>(COLUMNS).fill('─');
  if (forkedAt !== null) axis[columnOf(forkedAt)] = '◆';
  for (const column of changes
    .filter(({ at }) => at <= evaluations)
    .map(({ at }) => columnOf(at))) {
    axis[column] = '▲';
    for (const row of grid) row[column] = '┊';
  }
  for (const [mark, points] of Object.entries(curves)) {
    points.forEach((value, column) => {
      // In halves, since the range itself can overflow.
      if (value !== undefined)
        grid[Math.round(((high / 2 - value / 2) / (high / 2 - low / 2)) * (ROWS - 1)) || 0][
          column
        ] = mark;
    });
  }

  const labels = [figure(high), ...new Array<string>(ROWS - 2).fill(''), figure(low)];
  const margin = Math.max(labels[0].length, labels[ROWS - 1].length);
  const legend = [
    ...(objectives
      ? ['━ hypervolume']
      : [improvements.length > 0 ? '━ best so far' : 'no point is feasible', '· mean']),
    ...(axis.includes('▲') ? ['▲ swap'] : []),
    ...(axis.includes('◆') ? ['◆ fork'] : []),
  ].join('  ');
  return [
    ...grid.map((row, index) =>
      `${labels[index].padStart(margin)} ${labels[index] ? '┤' : '│'}${row.join('')}`.trimEnd(),
    ),
    `${' '.repeat(margin)} └${axis.join('')}`,
    `${' '.repeat(margin)}  0${count(evaluations).padStart(COLUMNS - 1)}`,
    `${' '.repeat(margin)}  ${legend}`,
  ].join('\n');
}

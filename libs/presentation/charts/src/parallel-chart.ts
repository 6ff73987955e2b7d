import { type Axis, scaleOf, upward } from './axis';
import { fitted, type Frame, framed, identified, inColour, WIDTH } from './frame';
import { markup } from './markup';

export interface ParallelChart extends Frame {
  readonly axes: readonly Axis[];
  /** Each has a value for each axis. */
  readonly lines: readonly (readonly number[])[];
  /** For each line its `data-id`, by which a page can tell which one was clicked. */
  readonly ids?: readonly number[];
  /** One of the lines, to be drawn over the others in a colour of its own. */
  readonly chosen?: readonly number[];
  /** Of the area that holds the data. */
  readonly height?: number;
}

/** More lines would hide each other, so an even sample of so many is drawn. */
export const MAX_LINES = 400;
const MIN_AXIS_GAP = 64;
/** Room for the first axis's ticks, and for half of the outer labels. */
const MARGIN = 52;

/** Parallel coordinates: an upright axis for each dimension, and a line across them for each point. */
export function parallelChart(chart: ParallelChart): string {
  const { axes, lines, ids, chosen, height = 230 } = chart;
  const width = Math.max(chart.width ?? WIDTH, 2 * MARGIN + MIN_AXIS_GAP * (axes.length - 1));
  const box = { left: MARGIN, right: width - MARGIN, top: 12, bottom: 12 + height };
  const gap = (box.right - box.left) / (axes.length - 1);
  const columns = axes.map((axis, index) => {
    const scale = scaleOf(
      axis,
      lines.map((line) => line[index]),
    );
    return { scale, x: box.left + index * gap, y: upward(box, scale) };
  });
  const count = Math.min(MAX_LINES, lines.length);
  const cornersOf = (line: readonly number[]) =>
    columns.map(({ x, y }, at) => markup`${at ? 'L' : 'M'}${x} ${y(line[at])}`);
  const paths = Array.from({ length: count }, (_, place) => {
    const index = Math.floor((place * lines.length) / count);
    return markup`<path d="${cornersOf(lines[index])}"${identified(ids?.[index])}/>`;
  });
  const drawnAxes = columns.map(({ scale, x, y }) => {
    const ticks = scale.ticks.map(
      ({ value, text }) =>
        markup`<path d="M${x - 3} ${y(value)}h6" stroke="currentColor"/><text x="${x - 6}" y="${y(value) + 4}" text-anchor="end" font-size="11">${text}</text>`,
    );
    const label = fitted(scale.label, Math.min(gap, 2 * MARGIN));
    return markup`<path d="M${x} ${box.top}V${box.bottom}" stroke="currentColor"/>${ticks}<text x="${x}" y="${box.bottom + 22}" text-anchor="middle">${label}</text>`;
  });
  const opacity = count > 100 ? '0.18' : count > 20 ? '0.4' : '0.8';
  return framed({ ...chart, width }, [], box.bottom + 32, [
    inColour(
      0,
      markup`<g fill="none" stroke="currentColor" stroke-opacity="${opacity}">${paths}</g>`,
    ),
    chosen !== undefined &&
      inColour(
        1,
        markup`<path d="${cornersOf(chosen)}" fill="none" stroke="currentColor" stroke-width="2.5"/>`,
      ),
    drawnAxes,
  ]);
}

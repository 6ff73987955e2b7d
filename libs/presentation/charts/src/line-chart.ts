import { groups, greatest, least } from 'victory-vendor/d3-array';
import { area, curveLinear, curveStepAfter, line } from 'victory-vendor/d3-shape';
import {
  across,
  type Axis,
  AXIS_HEIGHT,
  breadthOf,
  horizontalAxis,
  RIGHT_MARGIN,
  scaleOf,
  upward,
  verticalAxis,
} from './axis';
import { type Frame, framed, identified, inColour, type Key, WIDTH } from './frame';
import { layMarks } from './marks';
import { type Markup, markup } from './markup';

export interface Point {
  readonly x: number;
  readonly y: number;
  /** The edges of a band. */
  readonly low?: number;
  readonly high?: number;
  /** Of a dot: its `data-id`, by which a page can tell which one was clicked. */
  readonly id?: number;
}

export interface Series {
  /** Without one, it is not in the legend. */
  readonly label?: string;
  /** In order of x, unless they are dots. */
  readonly points: readonly Point[];
  /** A step holds its value until the next point. Default: line. */
  readonly shape?: 'line' | 'step' | 'dots';
  readonly dashed?: boolean;
  /** An index into the palette. Default: the series' own. */
  readonly colour?: number;
}

export interface LineChart extends Frame {
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** Moments, such as swaps. */
  readonly marks?: readonly { readonly x: number; readonly label: string }[];
  /** Shaded stretches, such as plateaus. */
  readonly spans?: readonly { readonly from: number; readonly to: number }[];
  /** Of the area that holds the data. */
  readonly height?: number;
}

/** Lines, steps and dots, with bands. Its size is bounded by its pixels, however many points there are. */
export function lineChart(chart: LineChart): string {
  const { series, marks = [], spans = [], width = WIDTH, height = 230 } = chart;
  const all = series.flatMap(({ points }) => points);
  const xScale = scaleOf(
    chart.x,
    all.map(({ x }) => x),
  );
  const yScale = scaleOf(
    chart.y,
    all.flatMap(({ y, low, high }) => [y, low, high]),
  );
  const edges = { left: breadthOf(yScale), right: width - RIGHT_MARGIN };
  const x = across(edges, xScale);
  const { top, drawMarks } = layMarks(
    marks.filter((mark) => xScale.holds(mark.x)).map((mark) => ({ ...mark, x: x(mark.x) })),
    width,
  );
  const box = { ...edges, top, bottom: top + height };
  const y = upward(box, yScale);

  // It draws nothing. A page measures it, in order to lay a cursor over the data.
  const plot = markup`<rect class="plot" x="${box.left}" y="${top}" width="${box.right - box.left}" height="${height}" fill="none"/>`;
  // A gap of a pixel tells neighbours apart.
  const shades = spans
    .filter(({ from, to }) => xScale.holds(from) && xScale.holds(to))
    .map(
      ({ from, to }) =>
        markup`<rect x="${x(from)}" y="${top}" width="${Math.max(1, x(to) - x(from) - 1)}" height="${height}" opacity="0.07"/>`,
    );
  const drawn = series.map((own, index) => {
    const pixels = own.points
      .filter((point) => xScale.holds(point.x) && yScale.holds(point.y))
      .map((point) => ({
        x: x(point.x),
        y: y(point.y),
        id: point.id,
        ...(yScale.holds(point.low) &&
          yScale.holds(point.high) && { low: y(point.low), high: y(point.high) }),
      }));
    return inColour(own.colour ?? index, draw(own, pixels));
  });
  const keys = series.flatMap((own, index): Key[] => {
    const sample = (own.shape === 'dots' ? [9] : [0, 18]).map((x) => ({ x, y: 0 }));
    return own.label ? [[own.label, inColour(own.colour ?? index, draw(own, sample))]] : [];
  });
  return framed(chart, keys, box.bottom + AXIS_HEIGHT, [
    plot,
    shades,
    verticalAxis(box, yScale),
    horizontalAxis(box, xScale),
    drawMarks(box.bottom),
    drawn,
  ]);
}

/** Every series as dots, unless it asks for a line, as a fitted curve or a diagonal would. */
export const scatterChart = (chart: LineChart): string =>
  lineChart({ ...chart, series: chart.series.map((own) => ({ shape: 'dots', ...own })) });

function draw({ shape = 'line', dashed }: Series, pixels: readonly Point[]): Markup {
  if (shape === 'dots') return drawDots(pixels);
  const curve = shape === 'step' ? curveStepAfter : curveLinear;
  const points = thinned(pixels);
  const path = line<Point>(
    ({ x }) => x,
    ({ y }) => y,
  );
  const band = area<Point>(
    ({ x }) => x,
    ({ low }) => low!,
    ({ high }) => high!,
  ).defined(({ low }) => low !== undefined);
  const outline = band.curve(curve)(points);
  return markup`${outline ? markup`<path d="${outline}" opacity="0.16"/>` : ''}<path d="${path.curve(curve)(points) ?? ''}" fill="none" stroke="currentColor" stroke-width="1.8" stroke-linejoin="round"${dashed && markup` stroke-dasharray="5 3"`}/>`;
}

/** Of each column of pixels, the points that decide how it looks: the first, the last and the extremes. */
const thinned = (pixels: readonly Point[]): Point[] =>
  groups(pixels, ({ x }) => Math.round(x)).flatMap(([, column]) => {
    const height = ({ y }: Point): number => y;
    const kept = [column[0], least(column, height), greatest(column, height), column.at(-1)];
    return column.filter((point) => kept.includes(point));
  });

/** One dot for each pixel that has any. A dot's band is a whisker. */
function drawDots(pixels: readonly Point[]): Markup {
  const dots = groups(pixels, ({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
  const isCrowd = dots.length > 100;
  const shapes = dots.map(([, [{ x, y, low, high, id }]]) => [
    low !== undefined && markup`<path d="M${x} ${low}V${high}" stroke="currentColor"/>`,
    markup`<circle cx="${x}" cy="${y}" r="${isCrowd ? 1.8 : 3.2}"${identified(id)}/>`,
  ]);
  return markup`<g fill-opacity="${isCrowd ? 0.5 : 1}">${shapes}</g>`;
}

import { extent } from 'victory-vendor/d3-array';
import { scaleLinear, scaleLog } from 'victory-vendor/d3-scale';
import { fitted, widthOf } from './frame';
import { type Markup, markup, toTenths } from './markup';
import { isPlain } from './numbers';

export interface Axis {
  readonly label: string;
  /** Values that are not above 0 are then left out. */
  readonly log?: boolean;
  /** Default: round numbers around the data. */
  readonly domain?: readonly [number, number];
  /** Ticks show shares as percentages. */
  readonly percent?: boolean;
  /** Ticks show 20k and 1.5M, where whole numbers would run into each other. */
  readonly compact?: boolean;
  /** Makes it an axis of names, which stand at 0, 1, 2 and so on. */
  readonly levels?: readonly string[];
  /** About how many. Default: 5. */
  readonly ticks?: number;
}

/** An axis fitted to its data. */
export interface Scale {
  readonly label: string;
  /** From 0 at the axis's start to 1 at its end. */
  readonly share: (value: number) => number;
  readonly holds: (value: number | undefined) => value is number;
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
}

/** The edges of the area that holds the data. */
export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** What the horizontal axis takes below its box. */
export const AXIS_HEIGHT = 42;
/** Room for half of the last tick's label. */
export const RIGHT_MARGIN = 26;
const TICKS = 5;

const abbreviated = (value: number): string =>
  value
    .toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 })
    .replace('K', 'k');

/** A log axis is rounded out to powers of ten, and doubles hold none far beyond these. */
const [MIN_LOG, MAX_LOG] = [1e-300, 1e300];

/** So many names fit along an axis, in about so many pixels. */
const LEVELS = { max: 8, width: 420 };

function scaleOfLevels(label: string, levels: readonly string[]): Scale {
  const stride = Math.ceil(levels.length / LEVELS.max);
  const room = (LEVELS.width * stride) / levels.length;
  return {
    label,
    share: (value) => (value + 0.5) / levels.length,
    holds: (value): value is number => Number.isFinite(value),
    ticks: levels.flatMap((text, value) =>
      value % stride ? [] : { value, text: fitted(text, room) },
    ),
  };
}

export function scaleOf(axis: Axis, values: readonly (number | undefined)[]): Scale {
  if (axis.levels) return scaleOfLevels(axis.label, axis.levels);
  const { label, log, domain, percent, compact, ticks: count = TICKS } = axis;
  const holds = (value: number | undefined): value is number =>
    Number.isFinite(value) && (!log || value! > 0);
  const [min = 1, max = 1] = domain ?? extent(values.filter(holds));
  // A linear scale of extreme values works in a power of ten, or its span or its steps would overflow.
  const size = Math.max(Math.abs(min), Math.abs(max));
  const exponent = log || isPlain(size) ? 0 : Math.max(-300, Math.floor(Math.log10(size)));
  const unit = Number(`1e${exponent}`);
  const inUnits = (value: number): number =>
    log ? Math.max(MIN_LOG, Math.min(MAX_LOG, value)) : value / unit;

  const [low, high] = [inUnits(min), inUnits(max)];
  const margin = Math.abs(low) / 10 || 1;
  const scale = (log ? scaleLog() : scaleLinear())
    .domain(low < high ? [low, high] : [low - margin, low + margin])
    .clamp(true);
  if (!domain) scale.nice(count);
  const usual = scale.tickFormat(count, percent ? '%' : log ? ',' : undefined);
  const format = (tick: number): string =>
    exponent !== 0 && tick !== 0
      ? `${usual(tick)}e${exponent}`
      : compact
        ? abbreviated(tick)
        : usual(tick);
  const ticks = scale
    .ticks(count)
    .map((tick) => ({ value: tick * unit, text: format(tick) }))
    .filter(({ value, text }) => Number.isFinite(value) && text !== '');
  return { label, share: (value) => scale(inUnits(value)), holds, ticks };
}

export const across =
  ({ left, right }: Pick<Box, 'left' | 'right'>, { share }: Scale) =>
  (value: number): number =>
    toTenths(left + share(value) * (right - left));

export const upward =
  ({ top, bottom }: Box, { share }: Scale) =>
  (value: number): number =>
    toTenths(bottom - share(value) * (bottom - top));

const gridLine = (path: Markup): Markup =>
  markup`<path d="${path}" stroke="currentColor" stroke-opacity="0.13"/>`;

export function horizontalAxis(box: Box, scale: Scale): Markup {
  const { left, right, top, bottom } = box;
  const x = across(box, scale);
  const ticks = scale.ticks.map(({ value, text }) => [
    gridLine(markup`M${x(value)} ${top}V${bottom + 4}`),
    markup`<text x="${x(value)}" y="${bottom + 17}">${text}</text>`,
  ]);
  return markup`<g text-anchor="middle">${ticks}<path d="M${left} ${bottom}H${right}" stroke="currentColor" stroke-opacity="0.6"/><text x="${(left + right) / 2}" y="${bottom + 36}">${scale.label}</text></g>`;
}

/** What the vertical axis takes left of its box. */
export const breadthOf = ({ ticks }: Scale): number =>
  30 + Math.max(0, ...ticks.map(({ text }) => widthOf(text)));

export function verticalAxis(box: Box, scale: Scale): Markup {
  const { left, right, top, bottom } = box;
  const y = upward(box, scale);
  const ticks = scale.ticks.map(({ value, text }) => [
    gridLine(markup`M${left - 4} ${y(value)}H${right}`),
    markup`<text x="${left - 7}" y="${y(value) + 4}">${text}</text>`,
  ]);
  return markup`<g text-anchor="end">${ticks}<text transform="translate(13 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${scale.label}</text></g>`;
}

import { type Content, Markup, markup } from './markup';

/** Okabe and Ito's colours, which most colour-blind readers can tell apart: on paper, and on a dark page. */
const PALETTE = [
  ['#0072b2', '#56b4e9'],
  ['#d55e00', '#f5934a'],
  ['#009e73', '#3fd0a4'],
  ['#b8589a', '#e49ac8'],
  ['#c98a00', '#f0d442'],
  ['#4fa8d8', '#b3dcf5'],
  ['#6b4fbb', '#a995ec'],
  ['#6e6e6e', '#b0b0b0'],
];

/**
 * For a page that holds charts: they then follow its `color-scheme`, and `--series-0` and so on
 * replace their colours. A chart alone needs no style sheet, since most paper tools ignore one.
 */
export const CHART_STYLE = PALETTE.map(
  ([light, dark], index) =>
    `.chart .series-${index} { color: var(--series-${index}, light-dark(${light}, ${dark})); }`,
).join('\n');

/** How every chart begins, by which one can be told from another drawing. */
export const SVG_START = '<svg xmlns="http://www.w3.org/2000/svg" class="chart"';

export const WIDTH = 520;
const LINE_HEIGHT = 18;
/** Text cannot be measured without a browser. This is a generous mean for the font. */
const LETTER_WIDTH = 6.6;

export const widthOf = (text: string): number => LETTER_WIDTH * text.length;

export const fitted = (text: string, width: number): string =>
  widthOf(text) <= width
    ? text
    : `${text.slice(0, Math.max(0, Math.floor(width / LETTER_WIDTH) - 1))}…`;

export interface Frame {
  /** For screen readers. It is not drawn, since a paper sets its own captions. */
  readonly title: string;
  /** In pixels, at a font size of 12. */
  readonly width?: number;
}

/** Draws in the colour of a series. The colours repeat after eight. */
export function inColour(series: number, content: Content): Markup {
  const index = series % PALETTE.length;
  return markup`<g class="series-${index}" color="${PALETTE[index][0]}" fill="currentColor">${content}</g>`;
}

export const identified = (id?: number): Content => id !== undefined && markup` data-id="${id}"`;

/** A legend's entry: a label, and a picture that fits 18 × 10 pixels around (9, 0). */
export type Key = readonly [label: string, swatch: Markup];

export const swatchOf = (series: number): Markup =>
  inColour(series, markup`<rect x="4" y="-5" width="10" height="10" rx="2"/>`);

/** The whole document: a legend, if there is more than one key, above a drawing of this height. */
export function framed(
  { title, width = WIDTH }: Frame,
  keys: readonly Key[],
  height: number,
  drawing: Content,
): string {
  let [x, top] = [width, 0];
  const legend = (keys.length > 1 ? keys : []).map(([label, swatch]) => {
    const text = fitted(label, width - 40);
    if (x + 24 + widthOf(text) > width) [x, top] = [8, top + LINE_HEIGHT];
    const entry = markup`<g transform="translate(${x} ${top - 8})">${swatch}<text x="23" y="4">${text}</text></g>`;
    x += 36 + widthOf(text);
    return entry;
  });
  const size = markup`width="${width}" height="${top + height}" viewBox="0 0 ${width} ${top + height}"`;
  const font = markup`font-family="Helvetica, Arial, sans-serif" font-size="12"`;
  return markup`${new Markup(SVG_START)} role="img" ${size} ${font} fill="currentColor"><title>${title}</title>${legend}<g transform="translate(0 ${top})">${drawing}</g></svg>`
    .text;
}

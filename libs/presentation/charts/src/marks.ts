import { groups } from 'victory-vendor/d3-array';
import { fitted, widthOf } from './frame';
import { type Markup, markup } from './markup';

const MAX_ROWS = 3;
const ROW_HEIGHT = 13;
const MARGIN = 10;

/**
 * Lays the labels of marks in rows above the data, which then begins at `top`. Marks on one pixel
 * share a label. One that finds no room in any row is only its mark's title.
 */
export function layMarks(
  marks: readonly { readonly x: number; readonly label: string }[],
  width: number,
): { top: number; drawMarks: (bottom: number) => Markup[] } {
  const ends: number[] = [];
  const laid = groups(marks, ({ x }) => Math.round(x))
    .sort(([one], [other]) => one - other)
    .map(([x, own]) => {
      const title = [...new Set(own.map(({ label }) => label))].join(', ');
      const text = fitted(title, width);
      // Near the right edge it starts before its mark, so that it stays whole.
      const start = Math.min(x, width - widthOf(text));
      const row = [...ends, 0].findIndex((end) => end <= start);
      if (row < MAX_ROWS) ends[row] = start + widthOf(text) + 6;
      return { x, title, text, start, row };
    });
  const top = MARGIN + ROW_HEIGHT * ends.length;
  // The first row is the highest, so that the line of a later mark crosses no earlier label.
  const baselineOf = (row: number): number => ROW_HEIGHT * (row + 1);
  const drawMarks = (bottom: number): Markup[] =>
    laid.map(({ x, title, text, start, row }) => {
      const fits = row < MAX_ROWS;
      return markup`<g><title>${title}</title><path d="M${x} ${fits ? baselineOf(row) + 3 : top}V${bottom}" stroke="currentColor" stroke-opacity="0.7" stroke-dasharray="2 3"/>${fits && markup`<text x="${start}" y="${baselineOf(row)}" font-size="11">${text}</text>`}</g>`;
    });
  return { top, drawMarks };
}

import type { Frame, FrameMember } from '../../../src/views';

/** Shares of the width: the genomes, then a bar for fitness and one for weight. The style sheet has the same. */
const GENOMES = 0.72;
const BARS = { fitness: 0.74, weight: 0.88 };
const BAR = 0.12;
const MAX_ROW_HEIGHT = 24;
const INELIGIBLE = 0.35;
/** By swatch, how strongly each digit of a cell is painted in it. */
const MARKS = { zero: [1], one: [0, 1], marked: [0, 0, 1, 1] };
const SHADES = {
  zero: new Array<number>(10).fill(1),
  high: Array.from({ length: 10 }, (_, digit) => digit / 9),
};

/** Those for which some member has a value. */
export const barsOf = ({ members }: Frame): (keyof typeof BARS)[] =>
  (['fitness', 'weight'] as const).filter((bar) => members.some((member) => member[bar] !== null));

export const rowHeightOf = ({ members }: Frame, height: number): number =>
  Math.min(MAX_ROW_HEIGHT, height / members.length);

/** How much of its bar each member fills: the better, the more. An infeasible member's fitness earns none. */
function sharesOf({ members, direction }: Frame, bar: keyof typeof BARS): (number | null)[] {
  const sign = direction === 'maximize' ? 1 : -1;
  const values = members.map(({ fitness, violation, weight }) =>
    bar === 'weight' ? weight : fitness === null || violation ? null : sign * fitness,
  );
  // Each island has its own strategy, and so its own scale of weights.
  const scaleOf = (row: number) => bar === 'weight' && members[row].island;
  return values.map((value, row) => {
    if (value === null) return null;
    const rivals = values.filter(
      (rival, other): rival is number => rival !== null && scaleOf(other) === scaleOf(row),
    );
    const [low, high] = [Math.min(0, ...rivals), Math.max(...rivals)];
    return high > low ? (value - low) / (high - low) : 1;
  });
}

/** Paints a row for each member. The colours are those of the legend's swatches. */
export function paint(
  canvas: HTMLCanvasElement,
  frame: Frame,
  { width, height }: { width: number; height: number },
  colourOf: (swatch: string) => string,
): void {
  const { members } = frame;
  // Edges fall on the screen's own pixels, or neighbours would blur into each other.
  const snap = (pixels: number): number => Math.round(pixels * devicePixelRatio);
  Object.assign(canvas, { width: snap(width), height: snap(height) });
  const context = canvas.getContext('2d')!;
  const rowHeight = rowHeightOf(frame, height);
  const cellWidth = (GENOMES * width) / Math.max(...members.map(({ cells }) => cells.length));
  const gapOf = (extent: number): number => +(extent * devicePixelRatio >= 4);
  const fill = (row: number, from: number, to: number, gap = 0): void => {
    const [left, top] = [snap(from), snap(row * rowHeight)];
    const bottom = snap((row + 1) * rowHeight) - gapOf(rowHeight);
    context.fillRect(left, top, Math.max(1, snap(to) - left - gap), bottom - top);
  };
  const eachRow = (swatch: string, draw: (member: FrameMember, row: number) => void): void => {
    context.fillStyle = colourOf(swatch);
    members.forEach((member, row) => {
      context.globalAlpha = member.isEligible ? 1 : INELIGIBLE;
      draw(member, row);
    });
  };

  for (const [swatch, opacities] of Object.entries(frame.cellKind === 'values' ? SHADES : MARKS)) {
    eachRow(swatch, ({ cells, isEligible }, row) => {
      for (let column = 0; column < cells.length; column++) {
        const opacity = opacities[parseInt(cells[column])];
        if (!opacity) continue;
        context.globalAlpha = opacity * (isEligible ? 1 : INELIGIBLE);
        fill(row, column * cellWidth, (column + 1) * cellWidth, gapOf(cellWidth));
      }
    });
  }
  for (const name of barsOf(frame)) {
    const shares = sharesOf(frame, name);
    const left = BARS[name] * width;
    eachRow(name, (_, row) => {
      if (shares[row] !== null) fill(row, left, left + shares[row] * BAR * width);
    });
  }
}

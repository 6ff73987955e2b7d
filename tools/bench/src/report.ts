export const SEEDS = [1, 2, 3, 4, 5];

export const median = (values: readonly number[]): number =>
  values.toSorted((one, other) => one - other)[values.length >> 1];

export const medianOf = (times: number, measure: () => number): number =>
  median(Array.from({ length: times }, measure));

export const thousands = (rate: number): string =>
  rate < 1e4 ? (rate / 1000).toFixed(1) : Math.round(rate / 1000).toLocaleString('en');

export const milliseconds = (seconds: number): string => `${Math.round(1000 * seconds)} ms`;

/** Prints a table in Markdown, as docs/figures.md has it. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  const lines = [header, header.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}

/** A figure beside its goal, as the last two cells of a row. */
export function against(
  value: number,
  bound: 'at least' | 'at most',
  goal: number,
  unit = '×',
): string[] {
  const isMet = bound === 'at least' ? value >= goal : value <= goal;
  return [
    `${value.toFixed(value < 10 ? 2 : 1)}${unit}`,
    `${bound} ${goal}${unit}: ${isMet ? 'met' : '**missed**'}`,
  ];
}

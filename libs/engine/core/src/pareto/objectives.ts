export const MAX_OBJECTIVES = 16;

export interface Objective {
  readonly name: string;
  readonly direction: 'maximize' | 'minimize';
}

/** For each objective, 1 or −1: a value times this is oriented so that larger is better, and the reverse. */
export const signsOf = (objectives: readonly Objective[]): Float64Array =>
  Float64Array.from(objectives, ({ direction }) => (direction === 'maximize' ? 1 : -1));

/** Orients the values of one point or of several, or turns oriented ones back. It never gives −0. */
export const orient = (values: ArrayLike<number>, signs: Float64Array): Float64Array =>
  new Float64Array(values).map((value, index) => signs[index % signs.length] * value + 0);

/** Whether the point at `start` is at least as large as the one at `otherStart` in each of so many objectives. */
export function covers(
  points: ArrayLike<number>,
  start: number,
  others: ArrayLike<number>,
  otherStart: number,
  count: number,
): boolean {
  for (let objective = 0; objective < count; objective++)
    if (points[start + objective] < others[otherStart + objective]) return false;
  return true;
}

/** Orders points by their first objective, the largest first, then by their second, and so on. */
export function lexicographic(one: readonly number[], other: readonly number[]): number {
  for (let objective = 0; objective < one.length; objective++)
    if (one[objective] !== other[objective]) return other[objective] - one[objective];
  return 0;
}

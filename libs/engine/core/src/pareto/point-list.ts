// Points lie end to end in typed arrays, since V8 boxes the numbers of plain arrays that meet arrays of other kinds.
// Comparisons are counted and not branched on, since each is a toss of a coin.
// There are three objectives at least, and a loop over those would cost more than their comparisons.

/** In how many objectives the point at `start` is less than the other. */
export function countBelow(values: Float64Array, start: number, other: Float64Array): number {
  let count =
    +(values[start] < other[0]) + +(values[start + 1] < other[1]) + +(values[start + 2] < other[2]);
  for (let at = 3; at < other.length; at++) count += +(values[start + at] < other[at]);
  return count;
}

export function countAbove(values: Float64Array, start: number, other: Float64Array): number {
  let count =
    +(values[start] > other[0]) + +(values[start + 1] > other[1]) + +(values[start + 2] > other[2]);
  for (let at = 3; at < other.length; at++) count += +(values[start + at] > other[at]);
  return count;
}

/** Points in no order. */
export class PointList {
  values: Float64Array;
  /** Where the last point ends. */
  end = 0;

  constructor(
    readonly objectiveCount: number,
    capacity: number,
  ) {
    this.values = new Float64Array(capacity * objectiveCount);
  }

  get size(): number {
    return this.end / this.objectiveCount;
  }

  /** Adds a copy of the point at `start`. */
  push(source: Float64Array, start = 0): void {
    if (this.end === this.values.length) {
      const values = new Float64Array(2 * this.end + this.objectiveCount);
      values.set(this.values);
      this.values = values;
    }
    for (let at = 0; at < this.objectiveCount; at++) this.values[this.end++] = source[start + at];
  }

  covers(point: Float64Array): boolean {
    const { values, end } = this;
    for (let start = 0; start < end; start += point.length)
      if (countBelow(values, start, point) === 0) return true;
    return false;
  }

  /** Drops those that a point covers, and returns how many. */
  dropCovered(point: Float64Array): number {
    const { values } = this;
    let dropped = 0;
    for (let start = this.end - point.length; start >= 0; start -= point.length) {
      if (countAbove(values, start, point) > 0) continue;
      this.end -= point.length;
      for (let at = 0; at < point.length; at++) values[start + at] = values[this.end + at];
      dropped++;
    }
    return dropped;
  }

  /** Those that are above a floor in every objective, or all. */
  toArrays(floor?: Float64Array): number[][] {
    const { values, end, objectiveCount } = this;
    const points: number[][] = [];
    for (let start = 0; start < end; start += objectiveCount) {
      if (floor && countAbove(values, start, floor) < objectiveCount) continue;
      const point = new Array<number>(objectiveCount);
      for (let at = 0; at < objectiveCount; at++) point[at] = values[start + at];
      points.push(point);
    }
    return points;
  }
}

/** A longer run is split in two, so that an insertion moves few points. */
const MAX_RUN = 32;

interface Run {
  readonly xs: number[];
  readonly ys: number[];
}

/** Points of the plane of which none covers another: x rises as y falls. A point's place is found in logarithmic time. */
export class Staircase {
  size = 0;
  /** Only a lone run can be empty. */
  private readonly runs: Run[] = [{ xs: [], ys: [] }];
  /** The last x of each run but the last. */
  private readonly ends: number[] = [];

  /** Whether a point here is at least as large in both coordinates. */
  covers(x: number, y: number): boolean {
    const { xs, ys } = this.runs[firstFrom(this.ends, x)];
    const index = firstFrom(xs, x);
    return index < ys.length && ys[index] >= y;
  }

  /**
   * Adds a point that is not covered, and drops those that it covers.
   * Returns the area that it alone covers, to the right of `left` and above `bottom`.
   */
  add(x: number, y: number, left = 0, bottom = 0): number {
    const { runs, ends } = this;
    const home = firstFrom(ends, x);
    const { xs, ys } = runs[home];
    const index = firstFrom(xs, x);
    const top = Math.max(y, bottom);
    let edge = Math.max(x, left);
    let floor = index < ys.length ? Math.max(ys[index], bottom) : bottom;
    let area = 0;

    // Leftwards, each step under the point ends one strip of the new area.
    let run = home;
    let kept = index;
    for (;;) {
      if (kept === 0 && run > 0) kept = runs[--run].xs.length;
      const next = kept === 0 ? left : Math.max(runs[run].xs[kept - 1], left);
      if (edge > next && top > floor) area += (edge - next) * (top - floor);
      if (kept === 0 || runs[run].ys[kept - 1] > y) break;
      edge = next;
      floor = Math.max(runs[run].ys[--kept], bottom);
      this.size--;
    }

    const end = index < xs.length && xs[index] === x ? index + 1 : index;
    const start = run === home ? kept : 0;
    replace(xs, start, end, x);
    replace(ys, start, end, y);
    this.size += 1 - (end - index);
    if (xs.length > MAX_RUN) {
      runs.splice(home + 1, 0, { xs: xs.splice(MAX_RUN / 2), ys: ys.splice(MAX_RUN / 2) });
      ends.splice(home, 0, xs[xs.length - 1]);
    }
    if (run < home) {
      runs[run].xs.length = runs[run].ys.length = kept;
      if (kept > 0) ends[run] = runs[run].xs[kept - 1];
      const firstEmpty = kept === 0 ? run : run + 1;
      if (firstEmpty < home)
        for (const list of [runs, ends]) list.splice(firstEmpty, home - firstEmpty);
    }
    return area;
  }

  points(): number[][] {
    return this.runs.flatMap(({ xs, ys }) => xs.map((x, index) => [x, ys[index]]));
  }
}

/** Puts one value in place of those from `start` up to `end`. `splice` is slower, since it allocates what it returns. */
function replace(values: number[], start: number, end: number, value: number): void {
  if (start === end) {
    values.push(value);
    for (let at = values.length - 1; at > start; at--) values[at] = values[at - 1];
  } else {
    const dropped = end - start - 1;
    for (let at = end; dropped > 0 && at < values.length; at++) values[at - dropped] = values[at];
    for (let count = 0; count < dropped; count++) values.pop();
  }
  values[start] = value;
}

/** The index of the first of these ascending values that is at least `value`. */
function firstFrom(values: readonly number[], value: number): number {
  let low = 0;
  // Arithmetic in place of a branch, which would be mispredicted half the time.
  for (let count = values.length; count > 0; count >>= 1)
    low += ((count + 1) >> 1) * +(values[low + ((count - 1) >> 1)] < value);
  return low;
}

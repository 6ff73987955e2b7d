import { FAILED } from '../offspring';
import { covers } from './objectives';
import { Staircase } from './staircase';

const NONE = -1;

/**
 * Non-dominated sorting and crowding distances, with constraint domination (Deb et al. 2002).
 * Points are taken in lexicographic order, so that none is dominated by a later one, and each finds its front
 * by bisection. For n points that takes n·log n steps in two objectives, n·log² n in three, and up to n² in more.
 */
export class ParetoSorter {
  /** Each point's front, from 0. Those that break constraints follow the others, a front for each violation. */
  readonly fronts: Int32Array;
  /** Infinity at the ends of a front. It is 0 for a point that breaks a constraint, or that repeats an earlier one. */
  readonly crowding: Float64Array;
  frontCount = 0;

  /** The points that are being worked on, and room to merge them. */
  private readonly sorted: Int32Array;
  private readonly spare: Int32Array;
  private readonly keys: Float64Array;
  /** Of each front, the point that came last; of each point, the one that came before it in its front. */
  private readonly latest: Int32Array;
  private readonly before: Int32Array;
  /** Of each front, in one objective. */
  private readonly spans: Float64Array;

  constructor(
    capacity: number,
    private readonly objectiveCount: number,
  ) {
    this.fronts = new Int32Array(capacity);
    this.crowding = new Float64Array(capacity);
    this.sorted = new Int32Array(capacity);
    this.spare = new Int32Array(capacity);
    this.keys = new Float64Array(capacity);
    this.latest = new Int32Array(capacity);
    this.before = new Int32Array(capacity);
    this.spans = new Float64Array(capacity);
  }

  /**
   * @param objectives Point after point, oriented so that larger is better.
   * @param violations One for each point: 0 where it is feasible, and Infinity where its evaluation failed.
   */
  sort(objectives: Float64Array, violations: Float64Array): void {
    const { sorted, objectiveCount } = this;
    let feasible = 0;
    for (let point = 0; point < violations.length; point++)
      if (violations[point] === 0) sorted[feasible++] = point;
    this.crowding.fill(0);
    this.sortBy(objectives, objectiveCount, 0, feasible);
    const distinct = this.assignFronts(objectives, feasible);
    for (let objective = 0; objective < objectiveCount; objective++) {
      // Within a front of two objectives, the order of one is the reverse of the other's.
      if (objective > 0 && objectiveCount > 2)
        this.sortBy(objectives, objectiveCount, objective, distinct);
      this.addGaps(objectives, objective, distinct);
    }
    if (feasible < violations.length) this.appendInfeasible(violations);
  }

  /** Sorts, and writes a positive merit for each point: 1 more for each front that it is ahead, and up to ½ for its crowding distance. */
  order(objectives: Float64Array, violations: Float64Array, merit: Float64Array): void {
    this.sort(objectives, violations);
    const { fronts, crowding, frontCount } = this;
    for (let point = 0; point < violations.length; point++)
      merit[point] =
        violations[point] === Infinity
          ? FAILED
          : frontCount - fronts[point] + 0.5 / (1 + 1 / crowding[point]);
  }

  /** Leaves only the distinct points in `sorted`, and returns how many. */
  private assignFronts(objectives: Float64Array, count: number): number {
    const { sorted, fronts, latest, before, objectiveCount } = this;
    const staircases: Staircase[] = [];
    let [frontCount, distinct] = [0, 0];
    for (let index = 0; index < count; index++) {
      const point = sorted[index];
      const start = point * objectiveCount;
      const previous = distinct > 0 ? sorted[distinct - 1] : NONE;
      if (
        previous !== NONE &&
        covers(objectives, start, objectives, previous * objectiveCount, objectiveCount)
      ) {
        fronts[point] = fronts[previous];
        continue;
      }
      let front = 0;
      for (let high = frontCount; front < high;) {
        const middle = (front + high) >> 1;
        const isDominated =
          objectiveCount === 2
            ? objectives[2 * latest[middle] + 1] >= objectives[start + 1]
            : objectiveCount === 3
              ? staircases[middle].covers(objectives[start + 1], objectives[start + 2])
              : this.isCovered(objectives, start, middle);
        if (isDominated) front = middle + 1;
        else high = middle;
      }
      if (front === frontCount) latest[frontCount++] = NONE;
      if (objectiveCount === 3)
        (staircases[front] ??= new Staircase()).add(objectives[start + 1], objectives[start + 2]);
      fronts[point] = front;
      before[point] = latest[front];
      latest[front] = sorted[distinct++] = point;
    }
    this.frontCount = frontCount;
    return distinct;
  }

  private isCovered(objectives: Float64Array, start: number, front: number): boolean {
    const { before, objectiveCount: count } = this;
    for (let other = this.latest[front]; other !== NONE; other = before[other])
      if (covers(objectives, other * count + 1, objectives, start + 1, count - 1)) return true;
    return false;
  }

  /** Adds to each point the gap between its neighbours in one objective, as a share of its front's span. */
  private addGaps(objectives: Float64Array, objective: number, count: number): void {
    const { sorted, fronts, crowding, latest, before, spans, keys, objectiveCount } = this;
    latest.fill(NONE, 0, this.frontCount);
    spans.fill(0, 0, this.frontCount);
    for (let index = 0; index < count; index++) {
      const point = sorted[index];
      const front = fronts[point];
      // In quarters, since the difference of two doubles can overflow.
      keys[point] = objectives[point * objectiveCount + objective] / 4;
      before[point] = latest[front];
      latest[front] = point;
      if (before[point] !== NONE) spans[front] += Math.abs(keys[point] - keys[before[point]]);
    }
    for (let front = 0; front < this.frontCount; front++) {
      let point = latest[front];
      // An objective in which a front is flat has no ends.
      if (spans[front] === 0 && before[point] !== NONE) continue;
      crowding[point] = Infinity;
      for (let after = point; (point = before[after]) !== NONE; after = point)
        crowding[point] +=
          before[point] === NONE
            ? Infinity
            : Math.abs(keys[after] - keys[before[point]]) / spans[front];
    }
  }

  private appendInfeasible(violations: Float64Array): void {
    const { sorted, fronts } = this;
    let count = 0;
    for (let point = 0; point < violations.length; point++)
      if (violations[point] > 0) sorted[count++] = point;
    this.sortBy(violations, 1, 0, count);
    for (let index = count - 1, last = 0; index >= 0; last = violations[sorted[index--]]) {
      if (violations[sorted[index]] > last) this.frontCount++;
      fronts[sorted[index]] = this.frontCount - 1;
    }
  }

  /** Sorts so many of `sorted` by one column, the largest first, and equals by the columns after it. It is stable. */
  private sortBy(values: Float64Array, columns: number, column: number, count: number): void {
    const { keys } = this;
    let [from, to] = [this.sorted, this.spare];
    for (let index = 0; index < count; index++)
      keys[from[index]] = values[from[index] * columns + column];
    for (let width = 1; width < count; width *= 2, [from, to] = [to, from]) {
      for (let start = 0; start < count; start += 2 * width) {
        const middle = Math.min(start + width, count);
        const end = Math.min(middle + width, count);
        let [left, right, next] = [start, middle, start];
        while (left < middle && right < end) {
          const one = from[left];
          const other = from[right];
          let takesRight = +(keys[other] > keys[one]);
          if (keys[other] === keys[one])
            takesRight = +precedes(values, other * columns, one * columns, column + 1, columns);
          // Arithmetic in place of a branch, which would be mispredicted half the time.
          to[next++] = one ^ ((one ^ other) * takesRight);
          right += takesRight;
          left += 1 - takesRight;
        }
        while (left < middle) to[next++] = from[left++];
        while (right < end) to[next++] = from[right++];
      }
    }
    for (let index = 0; from !== this.sorted && index < count; index++) to[index] = from[index];
  }
}

function precedes(values: Float64Array, one: number, other: number, from: number, to: number) {
  for (let column = from; column < to; column++)
    if (values[one + column] !== values[other + column])
      return values[one + column] > values[other + column];
  return false;
}

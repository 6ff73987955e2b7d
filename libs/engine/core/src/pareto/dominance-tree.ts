import { uncoveredVolume, type Vector } from './hypervolume';
import { countAbove, countBelow, PointList } from './point-list';

const MAX_LEAF = 24;

interface Node {
  /** The corners of a box that holds all its points. They are not drawn in when points are dropped. */
  readonly low: Float64Array;
  readonly high: Float64Array;
  /** A node has one of these two. */
  points: PointList | undefined;
  split: Split | undefined;
}

interface Split {
  readonly objective: number;
  readonly value: number;
  readonly below: Node;
  readonly above: Node;
}

/**
 * Points of which none covers another, in a k-d tree whose boxes let a search pass over most of them.
 * No answer depends on the tree's shape.
 */
export class DominanceTree {
  size = 0;
  private root: Node | undefined;
  /** It is built anew after so many more additions, since a front moves away from where the tree was split. */
  private additionsLeft = 0;
  /** The point that is asked about. What it alone covers lies in the box from the floor to it. */
  private readonly point: Float64Array;
  private readonly floor: Float64Array;
  /** What the tree covers of that box, as the fewest points within it. */
  private readonly neighbours: PointList;
  private readonly clipped: Float64Array;

  constructor(private readonly objectiveCount: number) {
    this.point = new Float64Array(objectiveCount);
    this.floor = new Float64Array(objectiveCount);
    this.clipped = new Float64Array(objectiveCount);
    this.neighbours = new PointList(objectiveCount, MAX_LEAF);
  }

  covers(point: Vector): boolean {
    return this.root !== undefined && hasCover(this.root, copy(point, this.point));
  }

  /** Adds a point that is not covered, and drops those that it covers. */
  add(vector: Vector): void {
    const point = copy(vector, this.point);
    if (this.root) this.size -= dropFrom(this.root, point);
    this.size++;
    if (this.additionsLeft-- > 0) return insert(this.root!, point);
    const all = this.collect();
    all.push(point);
    this.root = nodeOf(all);
    this.additionsLeft = MAX_LEAF + this.size;
  }

  /** The volume that a point would add. It is above the reference, and not covered. */
  contribution(point: Vector, reference: Vector): number {
    const { floor, neighbours } = this;
    copy(point, this.point);
    copy(reference, floor);
    neighbours.end = 0;
    if (this.root) this.findNeighbours(this.root);
    const base = reference.map((_, at) => floor[at]);
    return uncoveredVolume(point, neighbours.toArrays(floor), base);
  }

  points(): Vector[] {
    return this.collect().toArrays();
  }

  private findNeighbours({ high, points, split }: Node): void {
    if (!this.reaches(high, 0)) return;
    const { point, floor, clipped, neighbours, objectiveCount } = this;
    if (split) {
      // The point's own side has the nearest points, which rule out most of the others.
      const isBelow = point[split.objective] < split.value;
      this.findNeighbours(isBelow ? split.below : split.above);
      return this.findNeighbours(isBelow ? split.above : split.below);
    }
    const { values, end } = points!;
    for (let start = 0; start < end; start += objectiveCount) {
      if (!this.reaches(values, start)) continue;
      neighbours.dropCovered(clipped);
      if (countBelow(clipped, 0, point) > 1) neighbours.push(clipped);
      // Short in one objective only, it covers a whole slab of the box.
      else
        for (let at = 0; at < objectiveCount; at++)
          if (clipped[at] < point[at]) floor[at] = clipped[at];
    }
  }

  /** Whether the point at `start` covers more of the box than the neighbours so far. If so, `clipped` is its part in the box. */
  private reaches(values: Float64Array, start: number): boolean {
    const { point, clipped } = this;
    if (countAbove(values, start, this.floor) < point.length) return false;
    for (let at = 0; at < point.length; at++)
      clipped[at] = values[start + at] < point[at] ? values[start + at] : point[at];
    return !this.neighbours.covers(clipped);
  }

  private collect(
    node = this.root,
    all = new PointList(this.objectiveCount, this.size),
  ): PointList {
    if (node?.split) return this.collect(node.split.above, this.collect(node.split.below, all));
    for (let start = 0; node && start < node.points!.end; start += this.objectiveCount)
      all.push(node.points!.values, start);
    return all;
  }
}

function copy(from: Vector, to: Float64Array): Float64Array {
  for (let at = 0; at < to.length; at++) to[at] = from[at];
  return to;
}

function hasCover({ high, points, split }: Node, point: Float64Array): boolean {
  if (countBelow(high, 0, point) > 0) return false;
  return split
    ? hasCover(split.below, point) || hasCover(split.above, point)
    : points!.covers(point);
}

/** Drops the points that one covers, and returns how many. */
function dropFrom({ low, points, split }: Node, point: Float64Array): number {
  if (countAbove(low, 0, point) > 0) return 0;
  return split
    ? dropFrom(split.below, point) + dropFrom(split.above, point)
    : points!.dropCovered(point);
}

function insert(root: Node, point: Float64Array): void {
  let node = root;
  for (widen(node, point); node.split; widen(node, point))
    node = point[node.split.objective] < node.split.value ? node.split.below : node.split.above;
  node.points!.push(point);
  if (node.points!.size > MAX_LEAF) Object.assign(node, nodeOf(node.points!));
}

function widen({ low, high }: Node, values: Float64Array, start = 0): void {
  for (let at = 0; at < low.length; at++) {
    if (values[start + at] < low[at]) low[at] = values[start + at];
    if (values[start + at] > high[at]) high[at] = values[start + at];
  }
}

/** Splits by each objective in turn, so that their units do not matter. */
function nodeOf(points: PointList, objective = 0): Node {
  const { values, end, size, objectiveCount: count } = points;
  const [low, high] = [values.slice(0, count), values.slice(0, count)];
  const node: Node = { low, high, points, split: undefined };
  for (let start = 0; start < end; start += count) widen(node, values, start);
  if (size <= MAX_LEAF) return node;
  while (low[objective] === high[objective]) objective = (objective + 1) % count;

  // The median of a sample, without the least value so that neither side is empty.
  const sample = [high[objective]];
  for (let at = objective; at < end; at += count * Math.floor(Math.sqrt(size)))
    if (values[at] > low[objective]) sample.push(values[at]);
  const value = sample.sort((one, other) => one - other)[(sample.length - 1) >> 1];

  const [below, above] = [new PointList(count, size), new PointList(count, size)];
  for (let start = 0; start < end; start += count)
    (values[start + objective] < value ? below : above).push(values, start);
  const next = (objective + 1) % count;
  node.points = undefined;
  node.split = { objective, value, below: nodeOf(below, next), above: nodeOf(above, next) };
  return node;
}

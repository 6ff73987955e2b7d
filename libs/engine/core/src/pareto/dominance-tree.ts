import {
  addUncovered,
  dropCovered,
  isAbove,
  isAtLeast,
  isCovered,
  type Vector,
} from './hypervolume';

const MAX_LEAF = 12;

/** The corners of a box that holds all its points. They are not drawn in when points are dropped. */
interface Node {
  readonly low: number[];
  readonly high: number[];
  points: Vector[];
  split?: { readonly objective: number; readonly value: number; below: Node; above: Node };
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

  covers(point: Vector, node = this.root): boolean {
    if (!node || !isAtLeast(node.high, point)) return false;
    if (node.split)
      return this.covers(point, node.split.above) || this.covers(point, node.split.below);
    return isCovered(point, node.points);
  }

  /** Adds a point that is not covered, and drops those that it covers. */
  add(point: Vector): void {
    if (this.root) this.size -= dropFrom(this.root, point);
    this.size++;
    if (this.additionsLeft-- > 0) return insert(this.root!, point);
    this.root = nodeOf([...this.points(), point]);
    this.additionsLeft = MAX_LEAF + this.size;
  }

  /** What the points cover of the box between the reference and a corner, as the fewest points within it. */
  within(corner: Vector, reference: Vector): Vector[] {
    const found: Vector[] = [];
    const clipped = corner.slice();
    const addsTo = (point: Vector): boolean => {
      for (let at = 0; at < corner.length; at++)
        clipped[at] = point[at] < corner[at] ? point[at] : corner[at];
      return !isCovered(clipped, found) && isAbove(clipped, reference);
    };
    const visit = ({ high, points, split }: Node): void => {
      if (!addsTo(high)) return;
      for (const point of points) if (addsTo(point)) addUncovered(found, clipped.slice());
      if (!split) return;
      // The corner's own side has the nearest points, which rule out most of the others.
      const isBelow = corner[split.objective] < split.value;
      visit(isBelow ? split.below : split.above);
      visit(isBelow ? split.above : split.below);
    };
    if (this.root) visit(this.root);
    return found;
  }

  points(node = this.root): Vector[] {
    if (!node?.split) return node?.points.slice() ?? [];
    return this.points(node.split.below).concat(this.points(node.split.above));
  }
}

/** Drops the points that one covers, and returns how many. */
function dropFrom({ low, points, split }: Node, point: Vector): number {
  if (!isAtLeast(point, low)) return 0;
  return split
    ? dropFrom(split.below, point) + dropFrom(split.above, point)
    : dropCovered(points, point);
}

function insert(root: Node, point: Vector): void {
  let node = root;
  for (widen(node, point); node.split; widen(node, point))
    node = point[node.split.objective] < node.split.value ? node.split.below : node.split.above;
  node.points.push(point);
  if (node.points.length > 2 * MAX_LEAF) Object.assign(node, nodeOf(node.points));
}

function widen({ low, high }: Node, point: Vector): void {
  for (let at = 0; at < point.length; at++) {
    low[at] = Math.min(low[at], point[at]);
    high[at] = Math.max(high[at], point[at]);
  }
}

/** Splits at medians, by each objective in turn, so that their units do not matter. */
function nodeOf(points: Vector[], objective = 0): Node {
  const node: Node = { low: points[0].slice(), high: points[0].slice(), points, split: undefined };
  for (const point of points) widen(node, point);
  if (points.length <= MAX_LEAF) return node;
  const count = points[0].length;
  while (node.low[objective] === node.high[objective]) objective = (objective + 1) % count;
  points.sort((one, other) => one[objective] - other[objective]);
  const middle = points.length >> 1;
  node.points = [];
  node.split = {
    objective,
    value: points[middle][objective],
    below: nodeOf(points.slice(0, middle), (objective + 1) % count),
    above: nodeOf(points.slice(middle), (objective + 1) % count),
  };
  return node;
}

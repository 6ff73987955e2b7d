import { finite } from '../offspring';
import { DominanceTree } from './dominance-tree';
import { isAbove, MAX_EXACT_OBJECTIVES, RayEstimate, type Vector } from './hypervolume';
import { lexicographic } from './objectives';
import { Staircase } from './staircase';

/** A reference that is not given lies beyond the worst of the first so many feasible points, by this share of their range. */
const REFERENCE_POINTS = 32;
const REFERENCE_MARGIN = 0.5;
/** Past a gap of this factor in the distance from the best, values are taken for penalties, and left out. */
const PENALTY_GAP = 1000;

/** All that a front holds, as a snapshot keeps it. */
interface FrontState {
  /** End to end, in lexicographic order. */
  readonly points: Float64Array;
  readonly hypervolume: number;
  /** End to end, the points from which the reference was worked out. */
  readonly sample: number[];
}

/**
 * The objectives of the feasible points that no other has dominated, and their hypervolume, to which each
 * newcomer adds what it alone covers. All is oriented so that larger is better.
 */
export class ParetoFront {
  hypervolume = 0;
  /** Nothing until a point has come, unless it was given. */
  reference: Vector | undefined;
  private set!: NondominatedSet;
  private sample: Vector[] = [];
  private readonly isReferenceGiven: boolean;

  constructor(
    private readonly objectiveCount: number,
    reference?: Vector,
  ) {
    this.reference = reference;
    this.isReferenceGiven = reference !== undefined;
    this.rebuild([]);
  }

  get size(): number {
    return this.set.size;
  }

  /** Until then the reference moves with each point, and hypervolumes cannot be compared. */
  get isReferenceFixed(): boolean {
    return this.isReferenceGiven || this.sample.length === REFERENCE_POINTS;
  }

  /** Returns whether the point is progress: it raises the hypervolume, or joins a front that has none yet. */
  add(point: Vector): boolean {
    if (!this.isReferenceFixed) return this.addToSample(point);
    if (this.set.covers(point)) return false;
    this.hypervolume = finite(this.set.add(point, this.hypervolume));
    return this.hypervolume === 0 || isAbove(point, this.reference!);
  }

  points(): Vector[] {
    return this.set.points().sort(lexicographic);
  }

  save(): FrontState {
    const { hypervolume, sample } = this;
    const points = new Float64Array(this.size * this.objectiveCount);
    let end = 0;
    for (const point of this.points()) for (const value of point) points[end++] = value;
    return { points, hypervolume, sample: sample.flat() };
  }

  load({ points, hypervolume, sample }: FrontState): void {
    this.sample = this.split(sample);
    if (sample.length > 0) this.reference = referenceBeyond(this.sample);
    this.rebuild(this.split(points));
    // A sum depends on its order in the last bits.
    this.hypervolume = hypervolume;
  }

  private addToSample(point: Vector): boolean {
    const joins = !this.set.covers(point);
    this.sample.push(point.slice());
    this.reference = referenceBeyond(this.sample);
    this.rebuild(this.sample);
    return joins || this.isReferenceFixed;
  }

  private rebuild(points: readonly Vector[]): void {
    const { objectiveCount, reference = [] } = this;
    this.set = objectiveCount === 2 ? planarSet(reference) : spatialSet(objectiveCount, reference);
    this.hypervolume = 0;
    for (const point of points)
      if (!this.set.covers(point)) this.hypervolume = finite(this.set.add(point, this.hypervolume));
  }

  private split(values: Float64Array | number[]): Vector[] {
    const count = this.objectiveCount;
    return Array.from({ length: values.length / count }, (_, point) =>
      Array.from(values.slice(point * count, (point + 1) * count)),
    );
  }
}

/** Of any points, against any reference. */
export function hypervolumeOf(points: readonly Vector[], reference: Vector): number {
  const front = new ParetoFront(reference.length, reference);
  for (const point of points) front.add(point);
  return front.hypervolume;
}

function referenceBeyond(points: readonly Vector[]): Vector {
  return points[0].map((_, objective) => {
    const values = points.map((point) => point[objective]).sort((one, other) => other - one);
    const [best] = values;
    // In halves, since the difference of two doubles can overflow.
    const losses = values.map((value) => best / 2 - value / 2);
    const isLastMeasured = (loss: number, at: number): boolean =>
      at >= losses.length / 4 && loss > 0 && losses[at + 1] / PENALTY_GAP > loss;
    const worst = values.at(losses.findIndex(isLastMeasured))!;
    return finite(worst - REFERENCE_MARGIN * (finite(best - worst) || Math.abs(worst) || 1));
  });
}

interface NondominatedSet {
  readonly size: number;
  covers(point: Vector): boolean;
  /** Adds a copy of a point that is not covered. Given the hypervolume before, it returns the one after. */
  add(point: Vector, hypervolume: number): number;
  points(): Vector[];
}

function planarSet([left, bottom]: Vector): NondominatedSet {
  const staircase = new Staircase();
  return {
    get size() {
      return staircase.size;
    },
    covers: (point) => staircase.covers(point[0], point[1]),
    add: (point, hypervolume) => hypervolume + staircase.add(point[0], point[1], left, bottom),
    points: () => staircase.points(),
  };
}

function spatialSet(objectiveCount: number, reference: Vector): NondominatedSet {
  const tree = new DominanceTree(objectiveCount);
  const estimate = reference.length > MAX_EXACT_OBJECTIVES ? new RayEstimate(reference) : undefined;
  return {
    get size() {
      return tree.size;
    },
    covers: (point) => tree.covers(point),
    add(point, hypervolume) {
      const counts = isAbove(point, reference);
      const gain = counts && !estimate ? tree.contribution(point, reference) : 0;
      tree.add(point);
      // New units give other rays, whose estimate can be a little lower.
      return counts && estimate?.add(point, () => tree.points())
        ? Math.max(hypervolume, estimate.volume)
        : hypervolume + gain;
    },
    points: () => tree.points(),
  };
}

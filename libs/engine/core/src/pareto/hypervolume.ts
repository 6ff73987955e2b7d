import { log } from '../math';
import { finite } from '../offspring';
import { Random, RandomStream } from '../random';
import { lexicographic } from './objectives';
import { Staircase } from './staircase';

// Here objectives are oriented so that larger is better, and volumes lie above the reference point.

export type Vector = readonly number[];

/** Beyond so many objectives the hypervolume is estimated. */
export const MAX_EXACT_OBJECTIVES = 4;
const RAYS = 4096;

export function isAbove(point: Vector, reference: Vector): boolean {
  for (let at = 0; at < point.length; at++) if (point[at] <= reference[at]) return false;
  return true;
}

function isAtLeast(point: Vector, other: Vector): boolean {
  for (let at = 0; at < point.length; at++) if (point[at] < other[at]) return false;
  return true;
}

/** The volume between a point and the reference that none of these others covers. They lie within that box. */
export function uncoveredVolume(point: Vector, others: Vector[], reference: Vector): number {
  const box = point.reduce((volume, value, at) => volume * finite(value - reference[at]), 1);
  // Volumes that overflow leave no difference.
  return Math.max(0, box - sweptVolume(others, reference)) || 0;
}

/** For a few points of three objectives or more, all above the reference: the sum of slabs along the first objective. */
function sweptVolume(points: Vector[], reference: Vector): number {
  const staircase = new Staircase();
  const base = reference.slice(1);
  const seen: Vector[] = [];
  let volume = 0;
  let section = 0;
  sortFew(points);
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    if (base.length > 2) {
      if (addUncovered(seen, point.slice(1))) section = sweptVolume(seen, base);
    } else if (!staircase.covers(point[1], point[2]))
      section += staircase.add(point[1], point[2], base[0], base[1]);
    volume += section * (point[0] - (index + 1 < points.length ? points[index + 1] : reference)[0]);
  }
  return volume;
}

/** Into lexicographic order. For a handful of points, insertion takes less time than `sort` does to start. */
function sortFew(points: Vector[]): void {
  for (let next = 1; next < points.length; next++) {
    const point = points[next];
    let at = next;
    for (; at > 0 && lexicographic(point, points[at - 1]) < 0; at--) points[at] = points[at - 1];
    points[at] = point;
  }
}

/** Adds a point to some of which none covers another, unless one covers it. Returns whether it did. */
function addUncovered(points: Vector[], point: Vector): boolean {
  if (isCovered(point, points)) return false;
  dropCovered(points, point);
  points.push(point);
  return true;
}

function isCovered(point: Vector, others: readonly Vector[]): boolean {
  for (let index = others.length - 1; index >= 0; index--)
    if (isAtLeast(others[index], point)) return true;
  return false;
}

/** Drops those that a point covers. The others may change places. */
function dropCovered(points: Vector[], point: Vector): void {
  for (let index = points.length - 1; index >= 0; index--) {
    if (!isAtLeast(point, points[index])) continue;
    points[index] = points[points.length - 1];
    points.pop();
  }
}

/**
 * A hypervolume, from how far fixed rays out of the reference point stay within it.
 * Of rays that point evenly over the simplex, one that reaches r stands for a volume of rᵐ/m!.
 */
export class RayEstimate {
  /** Ray after ray, the inverses of its coordinates. */
  private readonly inverses: Float64Array;
  private readonly reaches = new Float64Array(RAYS);
  private readonly volumes = new Float64Array(RAYS);
  /** Each objective is measured in a power of two that holds the front, so that no unit crowds the rays. */
  private units: number[];

  constructor(private readonly reference: Vector) {
    const random = new Random(0, RandomStream.Contributions);
    this.units = reference.map(() => 0);
    this.inverses = new Float64Array(RAYS * reference.length);
    for (let ray = 0; ray < RAYS; ray++) {
      const draws = reference.map(() => Number.MIN_VALUE - log(1 - random.fraction()));
      const sum = draws.reduce((total, draw) => total + draw);
      this.inverses.set(
        draws.map((draw) => sum / draw),
        ray * reference.length,
      );
    }
  }

  get volume(): number {
    let mean = 0;
    for (let ray = 0; ray < RAYS; ray++) mean += this.volumes[ray] / RAYS;
    return this.units.reduce((volume, unit, index) => finite((volume * unit) / (index + 1)), mean);
  }

  /** Takes in a point above the reference, which is among `all`. Returns whether the estimate may have changed. */
  add(point: Vector, all: () => readonly Vector[]): boolean {
    const { reference, units } = this;
    if (point.every((value, at) => finite(value - reference[at]) <= units[at]))
      return this.extend(point);
    const points = all().filter((own) => isAbove(own, reference));
    this.units = reference.map((floor, at) =>
      powerOfTwoFrom(points.reduce((most, own) => Math.max(most, finite(own[at] - floor)), 0)),
    );
    this.reaches.fill(0);
    for (const own of points) this.extend(own);
    return true;
  }

  private extend(point: Vector): boolean {
    const { inverses, reaches, volumes, reference, units } = this;
    const extents = point.map((value, at) => finite(value - reference[at]) / units[at]);
    const count = extents.length;
    let hasGrown = false;
    for (let ray = 0; ray < RAYS; ray++) {
      let reach = Infinity;
      for (let at = 0; at < count; at++) {
        const own = extents[at] * inverses[ray * count + at];
        reach = own < reach ? own : reach;
      }
      if (reach <= reaches[ray]) continue;
      reaches[ray] = reach;
      volumes[ray] = extents.reduce((power) => power * reach, 1);
      hasGrown = true;
    }
    return hasGrown;
  }
}

function powerOfTwoFrom(value: number): number {
  let power = 1;
  while (power < value) power *= 2;
  while (power / 2 >= value && power < Infinity) power /= 2;
  return finite(power);
}

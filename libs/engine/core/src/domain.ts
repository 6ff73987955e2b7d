import { exp, log } from './math';
import { type Random, scramble } from './random';

/** A value for each coordinate of a domain. */
export type Point = Float64Array;

export interface Coordinate {
  /** All but a real are whole numbers. A choice's values have no order, and an item is a place in a permutation. */
  readonly kind: 'real' | 'integer' | 'choice' | 'item';
  readonly min: number;
  readonly max: number;
  readonly isLog: boolean;
  /** It is active only while each of these earlier coordinates is active, and has one of the values. */
  readonly when: readonly { readonly coordinate: number; readonly values: readonly number[] }[];
}

/** Consecutive coordinates that hold each of 0 … size − 1 once. */
export interface Permutation {
  readonly start: number;
  readonly size: number;
  /** Known to be a tour, in which only neighbours matter. */
  readonly isTour: boolean;
}

/** In counting through a domain, a real has so many values. No run comes to the end of them. */
const REAL_LEVELS = 0x1_0000_0000;

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** The points that a search can propose. */
export class Domain {
  readonly size: number;
  readonly hasConditions: boolean;
  /** Where each coordinate's scale starts, and its length. A whole number reaches half a step each way. */
  private readonly origins: Float64Array;
  private readonly spans: Float64Array;
  /** The coordinates again, in columns, for the loops that convert values. */
  private readonly minima: Float64Array;
  private readonly maxima: Float64Array;
  private readonly isLog: Uint8Array;
  private readonly isWhole: Uint8Array;

  constructor(
    readonly coordinates: readonly Coordinate[],
    readonly permutations: readonly Permutation[] = [],
  ) {
    const endOf = ({ kind, min, max, isLog }: Coordinate, side: -1 | 1): number => {
      const end = (side < 0 ? min : max) + (kind === 'real' ? 0 : side / 2);
      return isLog ? log(end) : end;
    };
    this.size = coordinates.length;
    this.hasConditions = coordinates.some(({ when }) => when.length > 0);
    this.minima = Float64Array.from(coordinates, ({ min }) => min);
    this.maxima = Float64Array.from(coordinates, ({ max }) => max);
    this.isLog = Uint8Array.from(coordinates, ({ isLog }) => +isLog);
    this.isWhole = Uint8Array.from(coordinates, ({ kind }) => +(kind !== 'real'));
    this.origins = Float64Array.from(coordinates, (own) => endOf(own, -1));
    // Bounds that are close can have one logarithm.
    this.spans = Float64Array.from(coordinates, (own) =>
      Math.max(Number.MIN_VALUE, endOf(own, 1) - endOf(own, -1)),
    );
  }

  /** Where a value lies on its coordinate's scale, from 0 to 1. */
  toUnit(index: number, value: number): number {
    const scaled = this.isLog[index] ? log(value) : value;
    return (scaled - this.origins[index]) / this.spans[index];
  }

  /** The value nearest to a place on the scale. At 0 and 1, and past them, it is exactly the bound. */
  fromUnit(index: number, unit: number): number {
    const min = this.minima[index];
    const max = this.maxima[index];
    if (!(unit > 0)) return min;
    if (unit >= 1) return max;
    const scaled = this.origins[index] + unit * this.spans[index];
    const value = this.isLog[index] ? exp(scaled) : scaled;
    const nearest = this.isWhole[index] ? Math.round(value) : value;
    // Adding 0 turns −0 into 0.
    return nearest < min ? min : nearest > max ? max : nearest + 0;
  }

  /** Uniform on each coordinate's scale, and over each permutation's orders. */
  sample(random: Random): Point {
    const point = new Float64Array(this.size);
    for (let index = 0; index < point.length; index++)
      point[index] = this.fromUnit(index, random.fraction());
    for (const { start, size } of this.permutations) {
      const items = new Int32Array(size).map((_, item) => item);
      random.shuffle(items, size);
      point.set(items, start);
    }
    return point;
  }

  /** 1 for each coordinate whose conditions the point meets. The others have values too, which no evaluator sees. */
  activeIn(point: Point): Uint8Array {
    const active = new Uint8Array(this.size).fill(1);
    if (!this.hasConditions) return active;
    this.coordinates.forEach(({ when }, index) => {
      active[index] = +meets(point, when, active);
    });
    return active;
  }

  /** A hash of the active coordinates, in 53 bits. */
  keyOf(point: Point): number {
    const active = this.hasConditions ? this.activeIn(point) : undefined;
    let [low, high] = [0, 1];
    for (let index = 0; index < point.length; index++) {
      double[0] = active?.[index] === 0 ? 0 : point[index];
      low = scramble(low ^ halves[0], halves[1]);
      high = scramble((high + halves[1]) | 0, low);
    }
    return (high >> 11) * 0x1_0000_0000 + (low >>> 0);
  }

  /** The point from which `advance` counts through all the others. */
  first(): Point {
    return this.resetFrom(new Float64Array(this.size), 0);
  }

  /** Changes a point into the next that an evaluator could tell from it. Returns false for the last. */
  advance(point: Point): boolean {
    const active = this.activeIn(point);
    for (let index = this.size - 1; index >= 0; index--) {
      const { kind, min, max } = this.coordinates[index];
      if (!active[index]) continue;
      if (kind === 'item') {
        const { start, size } = this.permutations.findLast((own) => own.start <= index)!;
        if (nextOrder(point.subarray(start, start + size)))
          return Boolean(this.resetFrom(point, start + size));
        index = start;
      } else if (point[index] < max) {
        const step = kind === 'real' ? (max - min) / REAL_LEVELS : 1;
        const least = Math.abs(point[index]) * Number.EPSILON + Number.MIN_VALUE;
        point[index] = Math.min(max, point[index] + Math.max(step, least));
        return Boolean(this.resetFrom(point, index + 1));
      }
    }
    return false;
  }

  private resetFrom(point: Point, from: number): Point {
    for (let index = from; index < this.size; index++) point[index] = this.coordinates[index].min;
    for (const { start, size } of this.permutations)
      for (let item = 0; start >= from && item < size; item++) point[start + item] = item;
    return point;
  }
}

/** @param active Of the coordinates that the conditions name. */
export const meets = (point: Point, when: Coordinate['when'], active: Uint8Array): boolean =>
  when.every(({ coordinate, values }) => active[coordinate] && values.includes(point[coordinate]));

/** The next permutation in dictionary order, in place. */
function nextOrder(items: Float64Array): boolean {
  const pivot = items.findLastIndex((item, place) => item < items[place + 1]);
  if (pivot < 0) return false;
  const larger = items.findLastIndex((item) => item > items[pivot]);
  [items[pivot], items[larger]] = [items[larger], items[pivot]];
  items.subarray(pivot + 1).reverse();
  return true;
}

import {
  type Archive,
  type Domain,
  doubled,
  type Edits,
  type Encoding,
  InputError,
  NOBODY,
  type OffspringView,
  type Point,
  type PointGenomes,
  type Variation,
  type VariationSettings,
} from '@isoline/core';
import { Rows } from '../bits/rows';
import { VectorDistances } from './distances';
import { VectorVariation } from './vector-variation';

/**
 * The edits of a vector are one of these and then values. A whole number of 31 bits or fewer is one
 * word, its distance from the least; any other value is the two words of its double, the low one first.
 */
const VectorEdit = {
  /** The mother's point, but for some coordinates: each one's index, and then its value. */
  Some: 0,
  /** Every coordinate's value, in order. */
  All: 1,
} as const;

export const vectors =
  (domain: Domain): Encoding<VectorGenomes> =>
  (rows) =>
    new VectorGenomes(rows, domain);

export const isVectors = (encoding: Encoding): boolean => encoding(0) instanceof VectorGenomes;

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** The points of a domain, a double for each coordinate: reals, whole numbers, choices and permutations, in any mix. */
export class VectorGenomes extends Rows implements PointGenomes {
  /** Row after row. */
  readonly values = new Float64Array(this.words.buffer);
  /** For each coordinate, whether its value takes two words of an edit. */
  private readonly isWide: Uint8Array;
  private readonly changes: Int32Array;
  private distances?: VectorDistances;

  constructor(
    rows: number,
    readonly domain: Domain,
  ) {
    super(rows, 8 * domain.size);
    this.isWide = new Uint8Array(rows === 0 ? 0 : domain.size).map((_, index) => {
      const { kind, min, max } = domain.coordinates[index];
      return +(kind === 'real' || max - min > 0x7fffffff);
    });
    this.changes = new Int32Array(this.isWide.length);
  }

  variation(settings: VariationSettings, archive?: Archive): Variation {
    return new VectorVariation(this, settings, archive);
  }

  read(row: number): Point {
    const { size } = this.domain;
    return this.values.slice(row * size, (row + 1) * size);
  }

  readInto(point: Point, row: number): Point {
    const { values } = this;
    const start = row * point.length;
    for (let index = 0; index < point.length; index++) point[index] = values[start + index];
    return point;
  }

  diff(edits: Edits, base: number, target: Point): void {
    const { size } = this.domain;
    const count = base === NOBODY ? size : this.findChanges(base, target);
    const isWhole = 3 * count > 2 * size;
    while (edits.values.length <= edits.length + 2 * size) edits.values = doubled(edits.values);
    const { isWide, changes } = this;
    const { coordinates } = this.domain;
    const words = edits.values;
    let at = edits.length;
    words[at++] = isWhole ? VectorEdit.All : VectorEdit.Some;
    for (let change = 0, end = isWhole ? size : count; change < end; change++) {
      const index = isWhole ? change : (words[at++] = changes[change]);
      if (isWide[index]) {
        double[0] = target[index];
        words[at++] = halves[0];
        words[at++] = halves[1];
      } else words[at++] = target[index] - coordinates[index].min;
    }
    edits.length = at;
  }

  /** Lists them in `changes`, and counts them. It has no branch, since crossover makes each a toss of a coin. */
  private findChanges(base: number, target: Point): number {
    const { values, changes } = this;
    const start = base * changes.length;
    let count = 0;
    for (let index = 0; index < changes.length; index++) {
      changes[count] = index;
      count += +(target[index] !== values[start + index]);
    }
    return count;
  }

  applyEdits({ offspring, rows, childRows }: OffspringView): void {
    const { values, words, isWide } = this;
    const { size, coordinates } = this.domain;
    const { mothers, editsAt, to } = offspring;
    const edits = offspring.edits.values;
    for (let child = offspring.from; child < to; child++) {
      const start = childRows[child] * size;
      let at = editsAt[child];
      const isWhole = edits[at++] === VectorEdit.All;
      if (!isWhole) this.copy(childRows[child], rows[mothers[child]]);
      for (let index = 0, end = editsAt[child + 1]; at < end; index++) {
        if (!isWhole) index = edits[at++];
        if (isWide[index]) {
          words[2 * (start + index)] = edits[at++];
          words[2 * (start + index) + 1] = edits[at++];
        } else values[start + index] = coordinates[index].min + edits[at++];
      }
    }
  }

  /** A row's point, for as long as the row stays as it is. */
  view(row: number): Point {
    const { size } = this.domain;
    return this.values.subarray(row * size, (row + 1) * size);
  }

  toBytes(row: number): Uint8Array {
    return new Uint8Array(this.read(row).buffer);
  }

  fromBytes(row: number, bytes: Uint8Array): void {
    new Uint8Array(this.words.buffer, 4 * row * this.width, 4 * this.width).set(bytes);
  }

  toText(row: number): string {
    return textOfPoint(this.view(row));
  }

  fromText(row: number, text: string): void {
    const point = pointOfText(text);
    const { size, coordinates, permutations } = this.domain;
    if (point.length !== size)
      throw new InputError(`the point has ${point.length} values, and the problem has ${size}.`);
    coordinates.forEach(({ kind, min, max }, index) => {
      const value = point[index];
      if (!(value >= min && value <= max && (kind === 'real' || Number.isInteger(value))))
        throw new InputError(
          `value ${index + 1} must be a ${kind === 'real' ? '' : 'whole '}number from ${min} to ${max}.`,
        );
    });
    for (const { start, size: items } of permutations)
      if (new Set(point.subarray(start, start + items)).size < items)
        throw new InputError(`it must hold each of 0 to ${items - 1} once.`);
    this.view(row).set(point);
  }

  sumDistances(rows: Int32Array, sums: Float64Array): void {
    (this.distances ??= new VectorDistances(this.domain, this.values)).sum(rows, sums);
  }
}

/** Numbers between commas, which read back exactly. */
export const textOfPoint = (point: Point): string => point.join(',');

/** Brackets and spaces are allowed. Whatever is no number becomes NaN. */
export const pointOfText = (text: string): Point =>
  Float64Array.from(text.match(/[^\s,[\]]+/g) ?? [], (word) => Number(word) + 0);

import type { Coordinate, Domain, Point } from '@isoline/core';
import { crossOrders } from '@isoline/encodings';
import { normal } from '../numerics/normal';
import { anyOf } from './front';
import { drawStep, type MutationContext } from './mutation';

export interface OperatorContext extends MutationContext {
  /** Another good point. */
  donor(): Point;
  /** A copy with a small change to any one variable. */
  mutate(point: Point): Point;
}

/** A way to change several variables at once. It may return the parent as it is. */
interface Operator {
  /** It applies to a domain that has such a coordinate. Left out, it applies to all. */
  readonly needs?: (coordinate: Coordinate) => boolean;
  vary(parent: Point, context: OperatorContext): Point;
}

/** A neighbour is the nearest of so many donors. */
const NEIGHBOUR_DRAWS = 6;

const isScalar = ({ kind }: Coordinate): boolean => kind !== 'item';
const isNumber = ({ kind, min, max }: Coordinate): boolean =>
  kind === 'real' || (kind === 'integer' && max - min > 1);
const isLabel = (coordinate: Coordinate): boolean => isScalar(coordinate) && !isNumber(coordinate);

export const OPERATORS: readonly Operator[] = [
  { vary: mutateSeveral },
  { vary: (parent, context) => cross(parent, context.donor(), 0.3, context) },
  { vary: (parent, context) => cross(parent, neighbourOf(parent, context), 0.5, context) },
  { vary: (_, { domain, random }) => domain.sample(random) },
  { needs: isScalar, vary: borrow },
  { needs: isLabel, vary: exchange },
  { needs: isNumber, vary: scatter },
  // Differences between good points have the shape of the region in which they lie (Storn and Price 1997).
  {
    needs: isNumber,
    vary: (parent, context) => shift(parent, context.donor(), context.donor(), [0.1, 0.8], context),
  },
  {
    needs: isNumber,
    vary: (parent, context) =>
      shift(parent, neighbourOf(parent, context), neighbourOf(parent, context), [0.2, 1], context),
  },
  // Along the line to another point, which on a smooth problem follows the front.
  {
    needs: isNumber,
    vary: (parent, context) => shift(parent, parent, context.donor(), [-0.1, 0.6], context),
  },
  {
    needs: isNumber,
    vary: (parent, context) =>
      shift(parent, parent, neighbourOf(parent, context), [-0.7, 0.7], context),
  },
];

function mutateSeveral(parent: Point, context: OperatorContext): Point {
  let child = context.mutate(parent);
  do child = context.mutate(child);
  while (context.random.word() < 0);
  return child;
}

/** Uniform crossover, in which the donor has this share, and order crossover for each permutation. */
function cross(parent: Point, donor: Point, share: number, context: OperatorContext): Point {
  const { domain, random } = context;
  const child = parent.map((value, index) =>
    isScalar(domain.coordinates[index]) && random.fraction() < share ? donor[index] : value,
  );
  for (const { start, size } of domain.permutations)
    crossOrders(child.subarray(start, start + size), donor.subarray(start, start + size), random);
  return child;
}

/** Takes one or a few of the values in which a donor differs. */
function borrow(parent: Point, context: OperatorContext): Point {
  const { domain, random } = context;
  const donor = context.donor();
  const differing = indicesWhere(domain, (own, at) => isScalar(own) && donor[at] !== parent[at]);
  if (differing.length === 0) return parent;
  const child = parent.slice();
  do {
    const index = anyOf(differing, random);
    child[index] = donor[index];
  } while (random.word() < 0);
  return child;
}

/** Two bits or choices trade their values, which keeps a count or a budget nearly as it is. */
function exchange(parent: Point, { domain, random }: OperatorContext): Point {
  const one = anyOf(indicesWhere(domain, isLabel), random);
  const { kind, min, max } = domain.coordinates[one];
  const others = indicesWhere(
    domain,
    (own, at) =>
      own.kind === kind && own.min === min && own.max === max && parent[at] !== parent[one],
  );
  if (others.length === 0) return parent;
  const other = anyOf(others, random);
  return parent.with(one, parent[other]).with(other, parent[one]);
}

function scatter(parent: Point, context: OperatorContext): Point {
  const deviation = drawStep(context) / Math.sqrt(parent.length);
  return moveNumbers(parent, context.domain, () => deviation * normal(context.random));
}

/** Moves the parent by the way from one point to another, times a factor between two bounds. */
function shift(
  parent: Point,
  from: Point,
  to: Point,
  [min, max]: readonly [number, number],
  { domain, random }: OperatorContext,
): Point {
  const factor = min + (max - min) * random.fraction();
  return moveNumbers(
    parent,
    domain,
    (index) => factor * (domain.toUnit(index, to[index]) - domain.toUnit(index, from[index])),
  );
}

function moveNumbers(parent: Point, domain: Domain, stepOf: (index: number) => number): Point {
  return parent.map((value, index) => {
    const step = isNumber(domain.coordinates[index]) ? stepOf(index) : 0;
    return step === 0 ? value : domain.fromUnit(index, domain.toUnit(index, value) + step);
  });
}

function neighbourOf(parent: Point, context: OperatorContext): Point {
  let [nearest, least] = [parent, Infinity];
  for (let draw = 0; draw < NEIGHBOUR_DRAWS; draw++) {
    const donor = context.donor();
    const distance = distanceOf(parent, donor, context.domain);
    if (distance > 0 && distance < least) [nearest, least] = [donor, distance];
  }
  return nearest;
}

function distanceOf(one: Point, other: Point, domain: Domain): number {
  let distance = 0;
  for (let index = 0; index < one.length; index++)
    distance += isNumber(domain.coordinates[index])
      ? Math.abs(domain.toUnit(index, one[index]) - domain.toUnit(index, other[index]))
      : +(one[index] !== other[index]);
  return distance;
}

function indicesWhere(
  { coordinates }: Domain,
  holds: (coordinate: Coordinate, index: number) => boolean,
): number[] {
  const indices: number[] = [];
  coordinates.forEach((own, index) => holds(own, index) && indices.push(index));
  return indices;
}

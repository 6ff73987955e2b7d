// The usual operators, on numbers from 0 to 1 and on permutations. The larger an index, the nearer a child stays to its parents.
import { exp, log, type Point, type Random } from '@isoline/core';

const MUTATION_INDEX = 20;

const root = (value: number, degree: number): number => exp(log(value) / degree);

/**
 * Simulated binary crossover (Deb and Agrawal 1995): one of its two children, at random.
 * Its index is 15, so the spread is a 16th root or the inverse of one, and square roots round alike everywhere.
 */
export function simulatedBinary(mother: number, father: number, random: Random): number {
  // One word gives two coins and a fraction. The coins are used in arithmetic, since branches on them would be mispredicted.
  const word = random.word();
  const side = (word >> 31) | 1;
  const widens = (word >> 30) & 1;
  const chance = ((word & 0x3fff_ffff) + 0.5) / 0x4000_0000;
  const narrow = Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(chance))));
  const spread = widens / narrow + (1 - widens) * narrow;
  return (mother + father + side * spread * (mother - father)) / 2;
}

/** The step of polynomial mutation (Deb and Goyal 1996), between −1 and 1. */
export function polynomialStep(random: Random): number {
  const chance = random.fraction();
  return chance < 0.5
    ? root(2 * chance, MUTATION_INDEX + 1) - 1
    : 1 - root(2 * (1 - chance), MUTATION_INDEX + 1);
}

/** Order crossover (Davis 1985): the child keeps a stretch, and takes the other items in the father's order. */
export function crossOrders(child: Point, father: Point, random: Random): void {
  const size = child.length;
  const [first, last] = twoPlaces(size, random);
  const isKept = new Uint8Array(size);
  for (let place = first; place <= last; place++) isKept[child[place]] = 1;
  for (let step = 1, free = last + 1; step <= size; step++) {
    const item = father[(last + step) % size];
    if (!isKept[item]) child[free++ % size] = item;
  }
}

/** Reverses a stretch. Where it is no tour, it as often swaps two items, or moves one forward or back. */
export function mutateOrder(items: Point, isTour: boolean, random: Random): void {
  const [first, last] = twoPlaces(items.length, random);
  const move = isTour ? 0 : random.below(3);
  if (move === 0) items.subarray(first, last + 1).reverse();
  else if (move === 1) [items[first], items[last]] = [items[last], items[first]];
  else if (random.word() < 0) {
    const moved = items[first];
    items.copyWithin(first, first + 1, last + 1)[last] = moved;
  } else {
    const moved = items[last];
    items.copyWithin(first + 1, first, last)[first] = moved;
  }
}

/** Two different places, the lower first. */
function twoPlaces(size: number, random: Random): [number, number] {
  const [one, other] = [random.below(size), random.below(size - 1)];
  return other < one ? [other, one] : [one, other + 1];
}

import { DistinctSampler, type Members, type Offspring, type Random } from '@isoline/core';
import type { SelectionPool } from '@isoline/selection';
import type { GaSettings } from '../settings';

/** From so many children on, one sort costs less than a pass over the members for each. */
const SORTED_FROM = 64;

/** A population or an island, with the column in which its children's places are planned. */
export interface MatingView extends Members {
  readonly offspring: Pick<Offspring, 'places'>;
}

/** Gives each of a step's children the place of a different member. */
export type Replacer = (random: Random, children: number) => void;

export const replacers: Record<
  GaSettings['replacement'],
  (population: MatingView, pool: SelectionPool) => Replacer
> = {
  /** The loser of a fresh random pair. */
  tournament: (population, pool) =>
    oneByOne(population, (members, random) => {
      const one = members.draw(random);
      const other = members.draw(random);
      const winner = pool.winner(one, other);
      members.putBack(winner);
      return one + other - winner;
    }),
  random: (population) => oneByOne(population, (members, random) => members.draw(random)),
  oldest: (population) => leastFirst(population, population.bornAt),
  /** The oldest among equals, so that a plateau keeps turning over. */
  worst: (population) => leastFirst(population, population.merit),
};

/** Orders members by a value, and the older first among equals. */
export const ascending =
  (values: Float64Array, bornAt: Float64Array) =>
  (one: number, other: number): number =>
    values[one] - values[other] || bornAt[one] - bornAt[other];

function oneByOne(
  { size, offspring: { places } }: MatingView,
  take: (members: DistinctSampler, random: Random) => number,
): Replacer {
  const members = new DistinctSampler(size);
  return (random, children) => {
    members.reset();
    for (let child = 0; child < children; child++) places[child] = take(members, random);
  };
}

function leastFirst(population: MatingView, values: Float64Array): Replacer {
  const { rows, bornAt, offspring } = population;
  const scan = oneByOne(population, (members) => {
    let least = 0;
    while (members.isTaken(least)) least++;
    for (let member = least + 1; member < values.length; member++) {
      if (values[member] > values[least] || members.isTaken(member)) continue;
      if (values[member] < values[least] || bornAt[member] < bornAt[least]) least = member;
    }
    return members.take(least);
  });
  return (random, children) =>
    children < SORTED_FROM
      ? scan(random, children)
      : offspring.places.set(rows.map((_, place) => place).sort(ascending(values, bornAt)));
}

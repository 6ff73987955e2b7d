import type { Births } from '@isoline/contracts';
import { Closes, NOBODY, type Population } from '@isoline/core';
import { VarintReader } from './varints';

/** Plays recorded births into a population, through the same two steps as a live birth. Bad columns throw `RangeError`. */
export class BirthReader {
  private readonly parents: VarintReader;
  private readonly places: VarintReader;
  private readonly edits: VarintReader;
  private readonly fitness: DataView;
  private played = 0;

  constructor({ parents, places, edits, fitness }: Births) {
    this.parents = new VarintReader(parents);
    this.places = new VarintReader(places);
    this.edits = new VarintReader(edits);
    this.fitness = new DataView(fitness.buffer, fitness.byteOffset, fitness.byteLength);
  }

  /** Returns the child's number in the brood. */
  play(population: Population): number {
    const { brood, size, waiting: child } = population;
    const mother = this.parents.next() - 1;
    const father = this.parents.next() - 1;
    const mark = this.places.next();
    const isPossible =
      Math.min(mother, father) >= NOBODY &&
      Math.max(mother, father, mark >>> 2, child) < size &&
      (mark & 3) <= Closes.Generation;
    if (!isPossible)
      throw new RangeError(`birth ${population.evaluations + 1} does not fit the population`);

    brood.open(child);
    for (let count = this.edits.next(); count > 0; count--) brood.edits.push(this.edits.next());
    brood.add(mother, father);
    brood.places[child] = mark >>> 2;
    brood.closes[child] = mark & 3;
    brood.fitness[child] = this.fitness.getFloat64(8 * this.played++, true);
    population.conceive();
    population.admit();
    return child;
  }
}

/** Each birth as a list of the numbers that record it, for comparing. */
export function* birthsOf(births: Births): Generator<number[]> {
  const [parents, places, edits] = [births.parents, births.places, births.edits].map(
    (column) => new VarintReader(column),
  );
  for (let at = 0; at < births.fitness.length; at += 8) {
    const birth = [
      parents.next(),
      parents.next(),
      places.next(),
      ...births.fitness.subarray(at, at + 8),
    ];
    for (let count = edits.next(); count > 0; count--) birth.push(edits.next());
    yield birth;
  }
}

import type { Births } from '@isoline/contracts';
import { type BirthListener, Closes, NOBODY, type Population } from '@isoline/core';
import { VARINT_COLUMNS, WITH_MOVES } from './block';
import { doublesIn } from './recorded-scores';
import { VarintReader } from './varints';

/** Reads recorded births, one after another. Columns that make no sense throw `RangeError`. */
export class BirthReader {
  private readonly columns: Record<(typeof VARINT_COLUMNS)[number], VarintReader>;
  private readonly moves: VarintReader;
  private readonly fitness: DataView;
  private readonly constraints: Float64Array;
  private readonly objectives: Float64Array;
  private index = 0;

  constructor(births: Births) {
    this.columns = Object.fromEntries(
      VARINT_COLUMNS.map((name) => [name, new VarintReader(births[name])]),
    ) as BirthReader['columns'];
    this.moves = new VarintReader(births.moves);
    this.constraints = doublesIn(births.constraints);
    this.objectives = doublesIn(births.objectives);
    this.fitness = new DataView(
      births.fitness.buffer,
      births.fitness.byteOffset,
      births.fitness.byteLength,
    );
  }

  /** Takes the next birth into a population, by the same steps as a live one. */
  play(population: Population, listener: BirthListener): void {
    const { offspring, size, waiting: child } = population;
    const { columns } = this;
    const mother = columns.mothers.next() - 1;
    const father = columns.fathers.next() - 1;
    const place = columns.places.next() - 1;
    const flags = columns.closes.next();
    const closes = flags & ~WITH_MOVES;
    if (
      Math.min(mother, father, place) < NOBODY ||
      Math.max(mother, father, place) >= size ||
      child >= population.childRows.length ||
      closes >>> 0 > Closes.Generation
    ) {
      throw new RangeError(`birth ${population.evaluations + 1} does not fit the population`);
    }

    offspring.open(child);
    for (let count = columns.editCounts.next(); count > 0; count--)
      offspring.edits.push(columns.edits.next());
    offspring.add(mother, father);
    offspring.places[child] = place;
    offspring.closes[child] = closes;
    if (flags !== closes) this.readMoves(population);
    copyRow(this.constraints, this.index, offspring.constraints, child, offspring.constraintCount);
    copyRow(this.objectives, this.index, offspring.objectives, child, offspring.objectiveCount);
    offspring.fitness[child] = this.fitness.getFloat64(8 * this.index++, true);
    population.applyEdits();
    listener.onBirths(child, population.admit(listener.limit(child, child + 1)));
  }

  /** Each remaining birth as a list of the numbers that record it, for comparing. */
  *numbers(): Generator<number[]> {
    const { mothers, fathers, places, closes, editCounts, edits } = this.columns;
    while (8 * this.index < this.fitness.byteLength) {
      const birth = [
        mothers.next(),
        fathers.next(),
        places.next(),
        closes.next(),
        this.fitness.getFloat64(8 * this.index++, true),
      ];
      for (let count = editCounts.next(); count > 0; count--) birth.push(edits.next());
      if (birth[3] & WITH_MOVES)
        for (let count = 2 * this.moves.next(); count > 0; count--) birth.push(this.moves.next());
      yield birth;
    }
  }

  private readMoves({ offspring, size, evaluations }: Population): void {
    const { moves } = offspring;
    for (let count = 2 * this.moves.next(); count > 0; count--) moves.push(this.moves.next());
    const checkBelow = (sources: number) => (source: number, place: number) => {
      if (source >= sources || place >>> 0 >= size)
        throw new RangeError(`a move after birth ${evaluations + 1} does not fit the population`);
    };
    moves.forEachChild(checkBelow(offspring.to));
    moves.forEachMember(checkBelow(size));
  }
}

function copyRow(
  from: Float64Array,
  birth: number,
  to: Float64Array,
  child: number,
  width: number,
) {
  if ((birth + 1) * width > from.length) throw new RangeError('a birth lacks some of its score');
  for (let at = 0; at < width; at++) to[child * width + at] = from[birth * width + at];
}

import { Payload } from '@isoline/contracts';
import { Closes, NOBODY, Population, Random, RandomStream } from '@isoline/core';
import { type BitGenomes, bits } from '@isoline/encodings';
import { BirthReader } from './birth-reader';
import { decodeCommit } from './commit';
import { Recorder } from './recorder';

const SIZE = 6;
const VARIATION = { crossover: { kind: 'one-point', rate: 1 }, mutation: { perBit: 0.1 } } as const;

const individualAt = ({ genomes, helix }: Population<BitGenomes>, row: number) => ({
  genome: genomes.toText(row),
  hidden: [...helix!.toBytes(row)],
});

const membersOf = (population: Population<BitGenomes>) =>
  Array.from(population.rows, (row, member) => ({
    ...individualAt(population, row),
    score: population.memberScore(member),
    bornAt: population.bornAt[member],
  }));

describe.each([0, 1])('steps that close with moves, under %i constraints', (constraints) => {
  const newPopulation = () =>
    new Population(bits(20), SIZE, 'minimize', { helix: true, constraints });

  /** Random steps, born `batch` at a time, with a plain list of members kept beside them. */
  function record(batch: number, lastPlace = 0) {
    const population = newPopulation();
    const { offspring, rows, childRows } = population;
    const recorder = new Recorder(population, true);
    const variation = population.genomes.variation(VARIATION);
    const random = new Random(1, RandomStream.Variation);
    const expected: ReturnType<typeof membersOf> = [];
    for (let step = 0; step < 100; step++) {
      const children: typeof expected = [];
      for (let from = 0; from < SIZE; from += batch) {
        offspring.open(from);
        for (let child = from; child < from + batch; child++) {
          const mother = step === 0 ? NOBODY : random.below(SIZE);
          if (step === 0) variation.createFounder(random, offspring.edits);
          else variation.breed(random, offspring.edits, rows[mother], rows[0]);
          offspring.add(mother, step === 0 ? NOBODY : 0);
          offspring.fitness[child] = random.below(50);
          offspring.constraintsOf(child).fill(random.below(3));
          offspring.places[child] = step === 0 ? child : NOBODY;
          offspring.closes[child] = child === SIZE - 1 ? Closes.Generation : Closes.Nothing;
        }
        population.applyEdits();
        for (let child = from; child < from + batch; child++)
          children.push({
            ...individualAt(population, childRows[child]),
            score: population.childScore(child),
            bornAt: step * SIZE + child + 1,
          });
        if (children.length === SIZE && step === 0) expected.push(...children);
        else if (children.length === SIZE) {
          const [member, child, place] = [0, 0, 0].map(() => random.below(SIZE));
          const copy = step === 99 ? lastPlace : random.below(SIZE);
          offspring.moves.copyMember(member, copy);
          offspring.moves.placeChild(child, place);
          expected[place] = children[child];
          expected[copy] = expected[member];
        }
        for (let next = from; next < offspring.to;)
          recorder.onBirths(next, (next = population.admit(offspring.to)));
      }
      expect(membersOf(population)).toEqual(expected);
      expect(population.topMerit()).toBe(Math.max(...population.merit));
    }
    const [entry] = recorder.take();
    const { standing } = decodeCommit('moves', 0, entry);
    return { population, standing, births: Payload.decode(entry.payload).births! };
  }

  test('are replayed to the same members and digest', () => {
    const live = record(3);
    const population = newPopulation();
    const recorder = new Recorder(population, true);
    const reader = new BirthReader(live.births);
    while (population.evaluations < live.standing.evaluations) reader.play(population, recorder);
    expect(membersOf(population)).toEqual(membersOf(live.population));
    expect(population.merit).toEqual(live.population.merit);
    expect(recorder.digest()).toEqual(Buffer.from(live.standing.digest));
  });

  test('have a digest that covers the moves, however the births were batched', () => {
    const { digest } = record(6).standing;
    expect(record(1).standing.digest).toEqual(digest);
    expect(record(6, 1).standing.digest).not.toEqual(digest);
  });

  test('are refused where a recorded move leaves the population', () => {
    const { births } = record(6);
    births.moves[2] = SIZE;
    const population = newPopulation();
    const reader = new BirthReader(births);
    const recorder = new Recorder(population, true);
    expect(() => {
      for (let birth = 0; birth < 2 * SIZE; birth++) reader.play(population, recorder);
    }).toThrow('a move after birth 12 does not fit the population');
  });
});

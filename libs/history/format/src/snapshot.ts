import type { Best, FrontSnapshot, FrontStanding, Snapshot, Standing } from '@isoline/contracts';
import { orient, type ParetoFront, type Population, type Score, scoreOf } from '@isoline/core';
import { doublesIn } from './recorded-scores';

/** The best ever seen, as a standing holds it. */
export const bestIn = ({ sign, signs, bestScore, bestRow, bestAt, genomes }: Population): Best => ({
  fitness: sign * bestScore.merit,
  constraints: [...bestScore.constraints],
  objectives: [...orient(bestScore.objectives, signs)],
  genome: genomes.toBytes(bestRow),
  evaluation: bestAt,
});

export const frontIn = ({ front, signs }: Population): FrontStanding | undefined =>
  front && {
    hypervolume: front.hypervolume,
    reference: [...orient(front.reference ?? [], signs)],
    size: front.size,
  };

function snapshotOf(front: ParetoFront): FrontSnapshot {
  const { points, sample } = front.save();
  return { points: new Uint8Array(points.buffer), sample };
}

export function takeSnapshot(population: Population): Snapshot {
  const { genomes, rows, childRows, offspring, waiting, helix, front, signs } = population;
  const members = [...rows.keys()];
  const held = [...rows, ...childRows.subarray(0, waiting)];
  return {
    genomes: held.map((row) => genomes.toBytes(row)),
    hidden: helix ? held.map((row) => helix.toBytes(row)) : [],
    mothers: [...offspring.mothers.subarray(0, waiting)],
    fitness: [
      ...members.map((member) => population.fitness(member)),
      ...offspring.fitness.subarray(0, waiting),
    ],
    constraints:
      offspring.constraintCount === 0
        ? []
        : [
            ...members.flatMap((member) => [...population.memberScore(member).constraints]),
            ...offspring.constraintsOf(0, waiting),
          ],
    objectives: [...orient(population.objectives, signs), ...offspring.objectivesOf(0, waiting)],
    front: front && snapshotOf(front),
    bornAt: [...population.bornAt],
    places: [...offspring.places.subarray(0, waiting)],
    generationAt: population.generationAt,
  };
}

/** An archive grows with its run, so each snapshot has only what has come since the one before. */
export const archiveAfter = ({ archive }: Population, evaluations: number): Uint8Array =>
  new Uint8Array(archive?.recordsAfter(evaluations).buffer ?? new ArrayBuffer(0));

/** Fills a new population. */
export function loadSnapshot(population: Population, snapshot: Snapshot, standing: Standing): void {
  const { genomes, rows, childRows, offspring, size, sign, signs } = population;
  const rowOf = (index: number): number => (index < size ? rows[index] : childRows[index - size]);
  snapshot.genomes.forEach((bytes, index) => genomes.fromBytes(rowOf(index), bytes));
  snapshot.hidden.forEach((bytes, index) => population.helix!.fromBytes(rowOf(index), bytes));
  const { constraintCount, objectiveCount } = offspring;
  type Recorded = Pick<Snapshot, 'constraints' | 'objectives'>;
  const scoreIn = ({ constraints, objectives }: Recorded, fitness: number, at = 0): Score =>
    scoreOf(
      sign * fitness,
      constraintCount > 0 ? Float64Array.from(rowIn(constraints, at, constraintCount)) : undefined,
      objectiveCount > 0 ? orient(rowIn(objectives, at, objectiveCount), signs) : undefined,
    );
  population.loadScores(
    snapshot.fitness.slice(0, size).map((fitness, member) => scoreIn(snapshot, fitness, member)),
  );
  offspring.constraints.set(snapshot.constraints.slice(size * constraintCount));
  offspring.objectives.set(snapshot.objectives.slice(size * objectiveCount));
  population.front?.load({
    points: doublesIn(snapshot.front!.points),
    sample: snapshot.front!.sample,
    hypervolume: standing.front!.hypervolume,
  });
  population.bornAt.set(snapshot.bornAt);
  offspring.fitness.set(snapshot.fitness.slice(size));
  offspring.places.set(snapshot.places);
  offspring.mothers.set(snapshot.mothers);
  population.neutralBirths = standing.neutralBirths;
  population.waiting = snapshot.places.length;
  population.generationAt = snapshot.generationAt;
  population.generation = standing.generations - 1;
  population.evaluations = standing.evaluations;
  if (!standing.best) return;
  genomes.fromBytes(population.bestRow, standing.best.genome);
  const { fitness, evaluation } = standing.best;
  population.setBest(scoreIn(standing.best, fitness), evaluation);
}

const rowIn = (values: number[], row: number, width: number): number[] =>
  values.slice(row * width, (row + 1) * width);

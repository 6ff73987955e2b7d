import type { Births } from '@isoline/contracts';
import type { Evaluator, Population } from '@isoline/core';

/** Gives candidates the scores that one commit recorded for them. */
export class RecordedScores implements Evaluator {
  /** How many evaluations came before the commit. */
  private before = 0;
  private fitness = doublesIn();
  private constraints = doublesIn();
  private objectives = doublesIn();

  constructor(private readonly population: Population) {}

  /** The population is where the commit before left it. */
  load(births: Births | undefined): void {
    this.before = this.population.evaluations;
    this.fitness = doublesIn(births?.fitness);
    this.constraints = doublesIn(births?.constraints);
    this.objectives = doublesIn(births?.objectives);
  }

  evaluate(): void {
    const { offspring, evaluations } = this.population;
    const { from, to, constraintCount: count, objectiveCount: width } = offspring;
    const first = evaluations - this.before;
    const end = first + to - from;
    offspring.fitness.set(this.fitness.subarray(first, end), from);
    offspring.constraints.set(this.constraints.subarray(first * count, end * count), from * count);
    offspring.objectives.set(this.objectives.subarray(first * width, end * width), from * width);
  }
}

/** A copy, since doubles must be aligned. */
export const doublesIn = (bytes: Uint8Array = new Uint8Array()): Float64Array =>
  new Float64Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 3);

import type { Genomes } from './encoding';
import type { Population } from './population';

/** Writes the fitness of a population's present candidates into its offspring. */
export interface Evaluator {
  evaluate(): void;
}

export interface Landscape<G extends Genomes = Genomes> {
  evaluate(genomes: G, row: number): number;
  /** Where there are several objectives: writes them from `at` on. The fitness is then 0. */
  measure?(genomes: G, row: number, objectives: Float64Array, at: number): void;
  /** A faster way to the same bits, from what it remembers of the parents. What it remembers is in no snapshot. */
  incremental?(population: Population<G>): Evaluator;
}

/** The landscape's fastest way to evaluate this population's candidates. */
export function evaluatorOf<G extends Genomes>(
  landscape: Landscape<G>,
  population: Population<G>,
): Evaluator {
  const { offspring, genomes, childRows } = population;
  return (
    landscape.incremental?.(population) ?? {
      evaluate() {
        for (let child = offspring.from; child < offspring.to; child++) {
          offspring.fitness[child] = landscape.evaluate(genomes, childRows[child]);
          const at = child * offspring.objectiveCount;
          landscape.measure?.(genomes, childRows[child], offspring.objectives, at);
        }
      },
    }
  );
}

import { type Genomes, InputError, RunFailure } from '@isoline/core';
import { BitCandidate, type Order, type Pool } from '@isoline/evaluators';
import { genomeOf, type Instance, spaceOf } from '@isoline/landscapes';
import type { Plan } from '@isoline/spec';
import { landscapeOf } from './parts';

/** One of the genomes to evaluate is not one. */
export class GenomeError extends InputError {
  override name = 'GenomeError';

  /** @param index Counts from 0. */
  constructor(
    readonly index: number,
    readonly detail: string,
  ) {
    super(`Genome ${index + 1}: ${detail}`);
  }
}

export function evaluateTexts(
  problem: Instance,
  data: Uint8Array,
  texts: readonly string[],
): number[] {
  const landscape = landscapeOf(problem, data);
  return eachGenome(problem, texts, (genomes) => landscape.evaluate(genomes, 0));
}

/** Through a user's evaluator. It asks once, and stops at the first failure. */
export async function evaluateOwn(
  { setup: { problem }, phases }: Plan,
  texts: readonly string[],
  pool: Pool,
): Promise<number[]> {
  const candidates = eachGenome(problem, texts, (_, text) =>
    BitCandidate.of(text, genomeOf(problem, text).variables),
  );
  const fitness = new Array<number>(texts.length);
  const heard: Order['heard'] = (indices, outcomes) =>
    outcomes.forEach((outcome, at) => {
      if (typeof outcome !== 'number')
        throw new RunFailure(
          `The evaluation of ${texts[indices[at]].slice(0, 300)} failed: ${outcome.cause}.\n${outcome.stderr}`.trim(),
        );
      fitness[indices[at]] = outcome;
    });
  await pool
    .work({
      candidates,
      queue: [...texts.keys()],
      timeoutSeconds: phases[0].settings.evaluation?.timeout,
      heard,
    })
    .finally(() => pool.close());
  return fitness;
}

function eachGenome<Result>(
  problem: Instance,
  texts: readonly string[],
  use: (genomes: Genomes, text: string) => Result,
): Result[] {
  const genomes = spaceOf(problem).encoding(1);
  return texts.map((text, index) => {
    try {
      genomes.fromText(0, text);
    } catch (error) {
      throw error instanceof InputError ? new GenomeError(index, error.message) : error;
    }
    return use(genomes, text);
  });
}

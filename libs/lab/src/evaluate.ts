import { InputError } from '@isoline/core';
import { spaceOf } from '@isoline/landscapes';
import type { Setup } from '@isoline/spec';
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
  problem: Setup['problem'],
  data: Uint8Array,
  texts: readonly string[],
): number[] {
  const genomes = spaceOf(problem).encoding(1);
  const landscape = landscapeOf(problem, data);
  return texts.map((text, index) => {
    try {
      genomes.fromText(0, text);
    } catch (error) {
      throw error instanceof InputError ? new GenomeError(index, error.message) : error;
    }
    return landscape.evaluate(genomes, 0);
  });
}

import type { ProblemView } from '@isoline/core';
import { isVectors } from '@isoline/encodings';
import { type Instance, spaceOf } from './families';

/** What a strategy may know of a problem. */
export function problemViewOf(problem: Instance): ProblemView {
  const { encoding, variables } = spaceOf(problem);
  return {
    pointOf:
      variables && isVectors(encoding) ? (genome) => variables.decode(genome).variables : undefined,
  };
}

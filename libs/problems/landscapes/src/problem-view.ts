import type { Landscape, ProblemView } from '@isoline/core';
import { isVectors } from '@isoline/encodings';
import { caseScorer, casesIn } from './cases';
import { type Instance, spaceOf } from './families';

/** What a strategy may know of a problem. Only its landscape knows its cases. */
export function problemViewOf(problem: Instance, landscape?: Landscape): ProblemView {
  const { encoding, variables } = spaceOf(problem);
  const cases = landscape && casesIn(landscape);
  return {
    casesOf: cases && caseScorer(cases),
    pointOf:
      variables && isVectors(encoding) ? (genome) => variables.decode(genome).variables : undefined,
  };
}

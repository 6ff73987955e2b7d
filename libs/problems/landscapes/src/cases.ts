import type { Landscape, Members } from '@isoline/core';
import { asBits, type BitGenomes } from '@isoline/encodings';

/** The parts of which a landscape's fitness is the sum, for lexicase selection. */
export interface Cases {
  readonly count: number;
  /** Writes a genome's score on each. Larger is better, even where the fitness is minimised. */
  score(genomes: BitGenomes, row: number, scores: Float64Array): void;
}

export const casesIn = (landscape: Landscape): Cases | undefined =>
  (landscape as { cases?: Cases }).cases;

/** Gives the scores of members, one member after another. Only newcomers are scored again. */
export function caseScorer(cases: Cases): (members: Members) => Float64Array {
  const { count } = cases;
  const tables = new WeakMap<Members, { scores: Float64Array; bornAt: Float64Array }>();
  return (members) => {
    const { size, genomes, rows } = members;
    if (!tables.has(members))
      tables.set(members, {
        scores: new Float64Array(size * count),
        bornAt: new Float64Array(size).fill(NaN),
      });
    const { scores, bornAt } = tables.get(members)!;
    for (let member = 0; member < size; member++) {
      if (bornAt[member] === members.bornAt[member]) continue;
      const own = scores.subarray(member * count, (member + 1) * count);
      cases.score(asBits(genomes), rows[member], own);
      bornAt[member] = members.bornAt[member];
    }
    return scores;
  };
}

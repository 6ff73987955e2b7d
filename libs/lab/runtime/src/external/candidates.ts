import { asPoints, type Genomes } from '@isoline/core';
import { BitGenomes, textOfPoint } from '@isoline/encodings';
import { BitCandidate, type Candidate } from '@isoline/external';
import { type Instance, spaceOf } from '@isoline/landscapes';

/** A candidate, and its genome's own text, by which a history names it. */
export interface NamedCandidate {
  readonly candidate: Candidate;
  readonly text: () => string;
}

/** Genomes as a user's evaluator is given them. They are copies, so the rows can change meanwhile. */
export function candidatesIn(
  problem: Instance,
  genomes: Genomes,
  rows: Int32Array,
): NamedCandidate[] {
  const { decode, valuesOf } = spaceOf(problem).variables ?? {};
  if (!(genomes instanceof BitGenomes))
    return Array.from(rows, (row) => {
      const point = asPoints(genomes).read(row);
      return { candidate: { variables: valuesOf!(point) }, text: () => textOfPoint(point) };
    });
  const { loci } = genomes;
  const bits = genomes.toBits(rows);
  const variablesOf = decode && ((genome: string) => decode(genome).variables);
  return Array.from(rows, (_, index) => {
    const candidate = new BitCandidate(
      bits.subarray(index * loci, (index + 1) * loci),
      variablesOf,
    );
    return { candidate, text: () => candidate.genome };
  });
}

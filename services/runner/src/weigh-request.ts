import type { Population } from '@isoline/contracts';
import type { Members, Strategy, StrategyParams } from '@isoline/core';
import { packGenomes } from '@isoline/grpc';

export interface WeighRequest {
  /** It is read when the call is made, and must not change while the answer is wanted. */
  readonly population: Members;
  readonly params?: StrategyParams;
  /** For a strategy that reads them. */
  readonly cases?: Float64Array;
  /** As JSON. */
  readonly problem: string;
  readonly genomeBytes: number;
}

export const sizeOf = ({ population, genomeBytes, cases }: WeighRequest): number =>
  population.size * (24 + genomeBytes) +
  population.objectives.byteLength +
  (cases?.byteLength ?? 0);

const NO_BYTES = new Uint8Array();
const bytesOf = (doubles?: Float64Array): Uint8Array =>
  doubles ? new Uint8Array(doubles.buffer, doubles.byteOffset, doubles.byteLength) : NO_BYTES;

/** A user's strategy is sent all but the genomes in any case, and a built-in one only what it reads. */
export function toWire(
  { population, problem, params, cases }: WeighRequest,
  builtIn: Strategy | undefined,
  withGenomes: boolean,
): Population {
  const withObjectives = (!builtIn || builtIn.needsCases) && population.objectives.length > 0;
  const genomes = withGenomes ? packGenomes(population.genomes, population.rows) : undefined;
  // Genomes other than bit strings can be read only with their problem.
  return {
    merits: bytesOf(population.merit),
    params: params ? JSON.stringify(params) : '',
    evaluations: population.stepStart,
    bornAt: !builtIn || builtIn.needsAges ? bytesOf(population.bornAt) : NO_BYTES,
    objectives: withObjectives ? bytesOf(population.objectives) : NO_BYTES,
    violations: withObjectives ? bytesOf(population.violations) : NO_BYTES,
    cases: bytesOf(cases),
    genomes,
    problem: genomes?.loci === 0 ? problem : '',
  };
}

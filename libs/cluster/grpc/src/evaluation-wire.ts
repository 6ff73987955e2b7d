import type { Candidates, Fitness } from '@isoline/contracts';
import { RunFailure } from '@isoline/core';
import { packBits, unpackBits } from '@isoline/encodings';
import {
  BitCandidate,
  type Candidate,
  type EvaluationResult,
  isFailure,
  resultOf,
  withLog,
} from '@isoline/external';
import type { Values } from '@isoline/landscapes';

// A user's evaluator on either side of the wire.

export function candidatesToWire(candidates: readonly Candidate[]): Candidates {
  const loci = candidates[0].bits?.length ?? 0;
  const length = Math.ceil(loci / 8);
  const data = new Uint8Array(candidates.length * length);
  candidates.forEach(({ bits }, index) => bits && packBits(bits, data, index * length));
  const hasVariables = loci === 0 || Object.keys(candidates[0].variables).length > 0;
  return {
    genomes: { count: candidates.length, data, loci, lengths: [] },
    instance: '',
    key: '',
    variables: hasVariables ? candidates.map(({ variables }) => JSON.stringify(variables)) : [],
  };
}

export function candidatesFromWire({ genomes, variables }: Candidates): Candidate[] {
  const { count = 0, data = new Uint8Array(), loci = 0 } = genomes ?? {};
  const length = Math.ceil(loci / 8);
  if (genomes?.loci === 0 && variables.length === count)
    return variables.map((values) => ({ variables: JSON.parse(values) as Values }));
  if (loci === 0 || data.length !== count * length)
    throw new RunFailure('The genomes are not bit strings of one length.');
  return Array.from({ length: count }, (_, index) => {
    const decode = variables.length > 0 ? () => JSON.parse(variables[index]) as Values : undefined;
    return new BitCandidate(unpackBits(data, length, [index], loci), decode);
  });
}

/** A failure travels as its cause and, after the first line, the evaluator's standard error. */
export function resultsFromWire(
  { values, failures, measurements }: Fitness,
  count: number,
): EvaluationResult[] {
  const hasOnlyObjectives =
    values.length === 0 && Object.values(measurements).some((own) => own.objectives.length > 0);
  if (hasOnlyObjectives) values = new Array<number>(count).fill(NaN);
  if (values.length !== count)
    throw new RunFailure(`It gave ${values.length} values where ${count} were due.`);
  return values.map((value, index) => {
    const [cause, ...stderr] = failures[index]?.slice(0, 4000).toWellFormed().split('\n') ?? [];
    if (cause) return { cause, stderr: stderr.join('\n') };
    if (!measurements[index]) return resultOf(value);
    const { constraints, objectives, metrics, log = '' } = measurements[index];
    try {
      const result = resultOf({
        ...(objectives.length > 0 ? { objectives } : { fitness: value }),
        constraints,
        metrics: JSON.parse(metrics || '{}') as unknown,
      });
      return withLog(result, log);
    } catch {
      return { cause: 'its metrics are not JSON', stderr: '' };
    }
  });
}

export const emptyFitness = (count: number): Fitness => ({
  values: new Array<number>(count).fill(NaN),
  failures: {},
  measurements: {},
  isInstanceUnknown: false,
});

export function writeResult(fitness: Fitness, index: number, result: EvaluationResult): void {
  if (isFailure(result))
    fitness.failures[index] = `${result.cause.replaceAll('\n', ' ')}\n${result.stderr}`;
  else if (typeof result === 'number') fitness.values[index] = result;
  else {
    const { constraints = [], objectives = [], metrics, log } = result;
    fitness.values[index] = result.fitness;
    fitness.measurements[index] = {
      constraints: [...constraints],
      objectives: [...objectives],
      metrics: metrics ? JSON.stringify(metrics) : '',
      log,
    };
  }
}

import type { Best } from '@isoline/contracts';
import { FAILED, InputError, orient, type Population, type Score, scoreOf } from '@isoline/core';
import { bestIn, type History } from '@isoline/history';
import type { Champion } from '@isoline/lab';
import { genomeOf, type Instance, spaceOf } from '@isoline/landscapes';
import { playThrough, readProblem } from '@isoline/replay';

export function championOf(problem: Instance, best: Best): Champion {
  const { evaluation, mean, recommended, constraints } = best;
  const { encoding, feasibilityOf } = spaceOf(problem);
  const genomes = encoding(1);
  genomes.fromBytes(0, recommended ?? best.genome);
  // A recommended point has had no draw but its fresh ones.
  const fitness = recommended ? mean! : best.fitness;
  return {
    fitness,
    ...genomeOf(problem, genomes.toText(0)),
    evaluation,
    ...(mean !== undefined && { mean }),
    ...feasibilityOf?.(fitness),
    ...feasibilityIn(constraints),
  };
}

/** A score as its evaluator gave it. */
export function measuredIn(
  { sign, signs }: Population,
  { merit, objectives }: Score,
): { fitness: number | null; objectives?: number[] } {
  if (merit === FAILED) return { fitness: null };
  return signs.length > 0
    ? { fitness: null, objectives: [...orient(objectives, signs)] }
    : { fitness: sign * merit };
}

/** Nothing in a run without constraints. */
export function feasibilityIn(
  constraints: ArrayLike<number>,
): Pick<Champion, 'constraints' | 'feasible' | 'violation'> {
  if (constraints.length === 0) return {};
  const { violation } = scoreOf(0, Float64Array.from(constraints));
  return { constraints: Array.from(constraints), feasible: violation === 0, violation };
}

export async function* championsOf(history: History): AsyncGenerator<Champion> {
  const problem = await readProblem(history);
  if (spaceOf(problem).objectives)
    throw new InputError(
      `Run ${history.id} has several objectives, and so a front in place of a best.`,
    );
  const found: Champion[] = [];
  const { best } = (await history.last()).standing;
  const steps = playThrough(history, best?.evaluation ?? 0, (population) => ({
    after() {
      if (population.bestAt === population.evaluations)
        found.push(championOf(problem, bestIn(population)));
    },
  }));
  for await (const _ of steps) yield* found.splice(0);
}

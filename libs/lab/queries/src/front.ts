import {
  hypervolumeOf,
  InputError,
  MAX_EXACT_OBJECTIVES,
  orient,
  type Population,
} from '@isoline/core';
import type { History } from '@isoline/history';
import type { Front, FrontOptions, FrontPoint } from '@isoline/lab';
import { genomeOf, type Instance, spaceOf } from '@isoline/landscapes';
import { playThrough, positionOf, readProblem, replayTo } from '@isoline/replay';

/** Of the points that only repeat the objectives of another. A plateau can hold any number of them. */
const MAX_TIES = 100_000;

export async function frontOf(history: History, options: FrontOptions = {}): Promise<Front> {
  const problem = await readProblem(history);
  const { objectives } = spaceOf(problem);
  if (!objectives)
    throw new InputError(
      `Run ${history.id} has one objective, so it has a best point and no front. A front needs problem.objectives.`,
    );
  const given = options.reference;
  if (given && (given.length !== objectives.length || !given.every(Number.isFinite)))
    throw new InputError(
      `The reference needs a number for each of ${objectives.map(({ name }) => name).join(', ')}, and is ${given.join(', ')}.`,
    );
  const { population } = await replayTo(history, await positionOf(history, options));
  const { evaluations, signs } = population;
  const front = population.front!;
  const vectors = front.points();
  // The run's latest, so that all its moments can be compared.
  const stored = (await history.last()).standing.front?.reference ?? spaceOf(problem).reference;
  const reference = given ?? (stored?.length ? stored : null);
  const oriented = [...orient(reference ?? [], signs)];
  const isOwn = !reference || oriented.every((value, at) => value === front.reference?.[at]);
  return {
    evaluations,
    objectives,
    hypervolume: isOwn ? front.hypervolume : hypervolumeOf(vectors, oriented),
    isExact: objectives.length <= MAX_EXACT_OBJECTIVES,
    reference,
    points: await pointsWith(vectors, history, problem, evaluations),
  };
}

/** A population keeps only its front's objectives, so their points are sought among the births. */
async function pointsWith(
  vectors: readonly (readonly number[])[],
  history: History,
  problem: Instance,
  evaluations: number,
): Promise<FrontPoint[]> {
  const firstValues = new Set(vectors.map(([first]) => first));
  const found = new Map(vectors.map((vector) => [vector.join(), new Map<string, FrontPoint>()]));
  let ties = 0;
  const consider = (population: Population, child: number): void => {
    const { offspring, signs, genomes, childRows } = population;
    if (!firstValues.has(signs[0] * offspring.objectives[child * signs.length])) return;
    const { violation, objectives, constraints } = population.childScore(child);
    const alike = violation === 0 ? found.get(objectives.join()) : undefined;
    if (!alike || (alike.size > 0 && ties === MAX_TIES)) return;
    const point = genomeOf(problem, genomes.toText(childRows[child]));
    const key = JSON.stringify(point.variables ?? point.genome);
    if (alike.has(key)) return;
    if (alike.size > 0) ties++;
    alike.set(key, {
      evaluation: population.evaluations + 1,
      ...point,
      objectives: [...offspring.objectivesOf(child)],
      ...(constraints.length > 0 && { constraints: [...constraints] }),
    });
  };
  const steps = playThrough(history, evaluations, (population) => ({
    before: (child) => void (population.evaluations < evaluations && consider(population, child)),
  }));
  for await (const _ of steps);
  return [...found.values()].flatMap((alike) => [...alike.values()]);
}

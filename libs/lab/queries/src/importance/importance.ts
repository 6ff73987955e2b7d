import { type Direction, InputError, type Objective } from '@isoline/core';
import type { History } from '@isoline/history';
import type { Evaluation, Importance } from '@isoline/lab';
import { spaceOf, type Variables, VariableSpace } from '@isoline/landscapes';
import { readProblem } from '@isoline/replay';
import { evaluationsOf } from '../evaluations';
import { lossesOf } from './losses';
import { totalEffects } from './total-effects';

/** A list or a permutation counts once. */
const MAX_VARIABLES = 1000;
const MIN_EVALUATIONS = 5;
/** The sample has so many evaluations, or fewer where they would hold more than so many values. */
const SAMPLE = { evaluations: 2000, values: 2_000_000 };

export async function importanceOf(history: History): Promise<Importance> {
  const { variables, direction, objectives } = spaceOf(await readProblem(history));
  if (!variables)
    throw new InputError(
      `Run ${history.id} searches genomes, and has no variables to rank. Importance needs problem.variables.`,
    );
  const declared = Object.values(variables.declared);
  if (declared.length > MAX_VARIABLES)
    throw new InputError(
      `Importance ranks up to ${MAX_VARIABLES} variables, and the run has ${declared.length}. A list counts as one.`,
    );
  const values = declared.reduce((sum, { size = 1 }) => sum + size, 0);
  const size = Math.min(SAMPLE.evaluations, Math.floor(SAMPLE.values / values));
  const sample: Evaluation[] = [];
  for await (const batch of evaluationsOf(history, { sample: size })) sample.push(...batch);
  return objectives
    ? importanceToEach(sample, variables.declared, objectives)
    : importanceIn(sample, variables.declared, direction);
}

function importanceToEach(
  sample: readonly Evaluation[],
  variables: Variables,
  objectives: readonly Objective[],
): Importance {
  const columns = objectives.map((objective, index) => ({
    ...objective,
    own: sample.map((each) => ({ ...each, fitness: each.objectives?.[index] ?? null })),
  }));
  const varying = columns.filter(
    ({ own }) => new Set(own.flatMap(({ fitness }) => fitness ?? [])).size > 1,
  );
  // Where none varies, the first says why there is nothing to rank.
  const parts = (varying.length > 0 ? varying : columns).map(({ name, direction, own }) => ({
    name,
    ...importanceIn(own, variables, direction),
  }));
  const means = new Map<string, number>();
  for (const { name, importance } of parts.flatMap((part) => part.variables))
    means.set(name, (means.get(name) ?? 0) + importance / parts.length);
  const { evaluations, failures, penalties } = parts.reduce((least, part) =>
    part.evaluations < least.evaluations ? part : least,
  );
  return {
    variables: Array.from(means, ([name, importance]) => ({ name, importance })).sort(
      (one, other) => other.importance - one.importance,
    ),
    objectives: parts.map((part) => ({ name: part.name, variables: part.variables })),
    ...{ evaluations, failures, penalties },
  };
}

export function importanceIn(
  sample: readonly Pick<Evaluation, 'variables' | 'fitness'>[],
  variables: Variables,
  direction: Direction,
): Importance {
  const measured = sample.filter(({ fitness }) => fitness !== null);
  if (measured.length < MIN_EVALUATIONS)
    throw new InputError(
      `Importance needs ${MIN_EVALUATIONS} evaluations that gave a fitness, and the run has ${measured.length}.`,
    );
  const sign = direction === 'maximize' ? 1 : -1;
  const losses = lossesOf(measured.map(({ fitness }) => sign * fitness!));
  const isKept = (_: unknown, index: number): boolean => !Number.isNaN(losses[index]);
  const space = new VariableSpace(variables);
  const points = measured.filter(isKept).map((own) => space.pointOf(own.variables!));
  const effects = totalEffects(variables, space, points, losses.filter(isKept));
  const total = effects.reduce((sum, effect) => sum + effect);
  if (total === 0)
    throw new InputError(
      'The fitness has not changed with any variable so far, so there is nothing to rank.',
    );
  return {
    variables: Object.keys(variables)
      .map((name, index) => ({ name, importance: effects[index] / total }))
      .sort((one, other) => other.importance - one.importance),
    evaluations: points.length,
    failures: sample.length - measured.length,
    penalties: measured.length - points.length,
  };
}

import { InputError } from '@isoline/core';
import { type Champion, type Evaluation, type Lab, spreadOver } from '@isoline/lab';
import { type Space, spaceOf } from '@isoline/landscapes';
import { type Block, code, facts, note, pointBlocks, rounded, shortened } from '@isoline/report';
import type { FrontView } from './views';

/** More would hide each other. */
const MAX_FRONT_POINTS = 1000;
const MAX_GENOME_LENGTH = 4096;

export async function frontAt(lab: Lab, id: string, at?: number): Promise<FrontView> {
  const { evaluations, objectives, hypervolume, isExact, points } = await lab.front(id, { at });
  return {
    ...{ evaluations, objectives, hypervolume, isExact },
    size: points.length,
    points: spreadOver(points, MAX_FRONT_POINTS).map(({ evaluation, objectives }) => ({
      evaluation,
      objectives,
    })),
  };
}

/** All that is recorded of one evaluation. */
export async function evaluationAt(lab: Lab, id: string, number: number): Promise<Block[]> {
  const { problem, evaluations } = await lab.summary(id);
  if (problem)
    for await (const evaluation of lab.evaluations(id, { from: number }))
      return describePoint(evaluation, spaceOf(problem));
  throw new InputError(`${id} has no evaluation ${number}. It has made ${rounded(evaluations)}.`);
}

/** Its values are given in all their digits, since they are what a user takes away. */
export function describePoint(
  point: Partial<Evaluation> & Pick<Champion, 'evaluation' | 'mean'>,
  { objectives = [] }: Space,
): Block[] {
  const { evaluation, variables, genome, feasible, violation, seconds, log } = point;
  const rows: [string, string | number | null | undefined][] = [
    ['Evaluation', rounded(evaluation)],
    ['Fitness', point.fitness],
    ['Mean of fresh evaluations', point.mean],
    ...objectives.map(({ name }, at): (typeof rows)[number] => [name, point.objectives?.[at]]),
    ['Failed', point.error],
    [
      'Feasible',
      feasible ? 'yes' : feasible === false ? `no, with a violation of ${violation}` : null,
    ],
    ['Island', point.island],
    ['Seconds', seconds && rounded(seconds)],
  ];
  return [
    facts(
      ...rows.flatMap(([name, value]): [string, string][] =>
        value === null || value === undefined ? [] : [[name, String(value)]],
      ),
    ),
    ...(genome && !variables ? [code(shortened(genome, MAX_GENOME_LENGTH))] : []),
    ...pointBlocks(point),
    ...(log ? [note('The end of what it printed:'), code(log)] : []),
  ];
}

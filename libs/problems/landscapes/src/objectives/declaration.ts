import {
  type Conflict,
  type Direction,
  MAX_OBJECTIVES,
  type Objective,
  optional,
} from '@isoline/core';
import * as z from 'zod/mini';
import type { Space } from '../family';

export const referenceKey = {
  reference: optional(
    "The hypervolume's reference point: for each objective, the worst value of any interest. Default: a built-in problem's own, or one beyond the first feasible points.",
    z.array(z.number()),
  ),
};

export const objectivesKey = {
  objectives: optional(
    'In place of direction: two objectives or more by name, in the order of the answers.',
    z.record(z.string(), z.enum(['minimize', 'maximize'])),
  ),
};

export interface DeclaredObjectives {
  readonly objectives?: Readonly<Record<string, Direction>>;
  readonly reference?: readonly number[];
  readonly direction?: Direction;
}

/** The direction is the hypervolume's, by which such a run's progress is measured. */
export const withObjectives = (
  objectives: readonly Objective[],
  reference: readonly number[] | undefined,
): Pick<Space, 'objectives' | 'reference' | 'direction' | 'defaults'> => ({
  objectives,
  reference,
  direction: 'maximize',
  defaults: { strategy: 'pareto' },
});

/** The test problems call theirs f1, f2 and so on. */
export const minimized = (count: number): Objective[] =>
  Array.from({ length: count }, (_, index) => ({ name: `f${index + 1}`, direction: 'minimize' }));

export function conflictOfReference(
  reference: readonly number[] | undefined,
  count: number,
): Conflict | undefined {
  if (!reference || reference.length === count) return undefined;
  return {
    path: ['reference'],
    complaint: `must have a value for each of the ${count} objectives, and has ${reference.length}.`,
  };
}

export function conflictOfObjectives(problem: DeclaredObjectives): Conflict | undefined {
  const { objectives, reference, direction } = problem;
  if (!objectives)
    return reference && { path: ['reference'], complaint: 'needs problem.objectives.' };
  const names = Object.keys(objectives);
  if (names.length < 2 || names.length > MAX_OBJECTIVES)
    return {
      path: ['objectives'],
      complaint: `must name 2 to ${MAX_OBJECTIVES} objectives, and names ${names.length}.${names.length < 2 ? ' For a single one, set the direction instead.' : ''}`,
    };
  // A map would put such keys first, and so lose the order of the answers.
  const numbered = names.find((name) => /^\d*$/.test(name));
  if (numbered !== undefined)
    return {
      path: ['objectives'],
      complaint: `has the name "${numbered}". A name needs more than digits, such as f1.`,
    };
  if (direction)
    return {
      path: ['direction'],
      complaint: 'cannot stand beside problem.objectives, each of which has its own.',
    };
  return conflictOfReference(reference, names.length);
}

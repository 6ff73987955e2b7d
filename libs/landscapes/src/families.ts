import type { Landscape } from '@isoline/core';
import type * as z from 'zod/mini';
import type { Family, Misfit, Space } from './family';
import { nk, nkp, nkq } from './nk';
import { onemax } from './onemax';

export const families = [nk, nkp, nkq, onemax] as const;

export type Problem = z.infer<(typeof families)[number]['schema']>;

const byKind = new Map<string, Family>(
  families.map((family) => [family.schema.shape.kind.def.values[0], family]),
);
const familyOf = (problem: Problem): Family => byKind.get(problem.kind)!;

export const misfitOf = (problem: Problem): Misfit | undefined =>
  familyOf(problem).misfit?.(problem);

export const spaceOf = (problem: Problem): Space => familyOf(problem).space(problem);

export const createLandscape = (problem: Problem & { seed: number }): Landscape =>
  familyOf(problem).create(problem, problem.seed);

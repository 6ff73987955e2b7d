import type { Summary } from '@isoline/lab';
import type { Instance } from '@isoline/landscapes';
import { describeProblem, shortened } from '@isoline/report';
import type { Row } from './views';
import { withoutFlags } from './wording';

const MAX_PROBLEM_LENGTH = 160;
const UNSHOWN_KEYS = ['kind', 'seed', 'sha256', 'folder'];

export function rowOf({ best, problem, ...summary }: Summary): Row {
  return {
    ...summary,
    message: summary.message && withoutFlags(summary.message),
    best: best?.fitness ?? summary.hypervolume,
    isInfeasible: best?.feasible === false,
    ...describedProblem(problem),
  };
}

export function describedProblem(problem?: object | null): Pick<Row, 'kind' | 'problem'> {
  const { kind = '' } = (problem ?? {}) as Partial<Instance>;
  const keys = Object.entries(problem ?? {}).filter(([key]) => !UNSHOWN_KEYS.includes(key));
  return {
    kind,
    problem: shortened(describeProblem(Object.fromEntries(keys)), MAX_PROBLEM_LENGTH),
  };
}

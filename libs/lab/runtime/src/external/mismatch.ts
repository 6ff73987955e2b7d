import type { Measurement } from '@isoline/external';

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Where an answer has other counts than its problem declares. The complaint goes on from "The answer". */
export function mismatchOf(
  { constraints = [], objectives = [] }: Measurement,
  constraintCount: number,
  objectiveCount: number,
): { complaint: string; advice: string } | undefined {
  if (objectives.length !== objectiveCount) {
    const given = objectives.length > 0 ? counted(objectives.length, 'objective') : 'a fitness';
    return {
      complaint: `has ${given}, and problem.objectives (--objectives) names ${objectiveCount || 'none'}.`,
      advice:
        objectiveCount > 0
          ? `Answer as {"objectives": [1.5, 20]} does, with ${objectiveCount} in their declared order.`
          : 'Answer with one fitness, or start a run that declares them, as --objectives cost:min,mass:max does.',
    };
  }
  if (constraints.length === constraintCount) return undefined;
  const measure = objectiveCount > 0 ? '"objectives": [1.5, 20]' : '"fitness": 0.5';
  return {
    complaint: `has ${counted(constraints.length, 'constraint')}, and problem.constraints (--constraints) is ${constraintCount}.`,
    advice: `Answer as {${measure}, "constraints": [-1, 0.2]} does, with ${constraintCount}, or start a run that declares ${constraints.length}.`,
  };
}

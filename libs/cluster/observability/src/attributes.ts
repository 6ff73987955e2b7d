import type { Standing } from '@isoline/contracts';
import type { Attributes } from '@opentelemetry/api';

/** What a span says of a run or a sweep. */
export function attributesOf(id: string, standing?: Standing): Attributes {
  if (!standing) return { 'isoline.run': id };
  const { evaluations, generations, strategy, best, front, runs } = standing;
  return {
    'isoline.run': id,
    'isoline.evaluations': evaluations,
    ...(runs
      ? { 'isoline.sweep.runs': runs.all, 'isoline.sweep.concluded': runs.concluded }
      : { 'isoline.generation': Math.max(0, generations - 1), 'isoline.strategy': strategy }),
    ...(front
      ? { 'isoline.hypervolume': front.hypervolume }
      : best && { 'isoline.best_fitness': best.fitness }),
  };
}

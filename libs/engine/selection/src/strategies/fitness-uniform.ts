import { FAILED, type Strategy } from '@isoline/core';
import * as z from 'zod/mini';

/**
 * Hutter and Legg (2006), "Fitness uniform optimization": draw a fitness uniformly between the lowest and the
 * highest, and take the member nearest to it. So a member weighs as much as the stretch of fitness that is
 * nearest to it, shared with its equals. Half the `resolution` is added at each end.
 */
export const fitnessUniform: Strategy<{ resolution: number }> = {
  name: 'fitness-uniform',
  defaults: { threshold: 'none', sampler: 'roulette' },
  schema: z.strictObject({ resolution: z._default(z.number().check(z.gte(0)), 0) }),
  weigh({ merit }, { resolution }) {
    const counts = new Map<number, number>();
    for (const own of merit) if (own !== FAILED) counts.set(own, (counts.get(own) ?? 0) + 1);
    const levels = Float64Array.from(counts.keys()).sort();
    // In quarters, so that the weights have a finite sum whatever the range.
    const gapBelow = (level: number): number =>
      level === 0 || level === levels.length
        ? resolution / 4
        : levels[level] / 4 - levels[level - 1] / 4;
    const weightOf = new Map<number, number>();
    levels.forEach((own, level) =>
      weightOf.set(own, (gapBelow(level) + gapBelow(level + 1)) / 2 / counts.get(own)!),
    );
    return merit.map((own) => weightOf.get(own) ?? 0);
  },
};

import type { Random } from '@isoline/core';
import { keyOf } from './evaluation-cache';
import type { HillClimber } from './hill-climber';
import {
  bestOf,
  flipped,
  randomized,
  type ScoutEvaluator,
  type Solution,
  type Steps,
} from './scout-evaluator';

/** Patching ends after so many evaluations a locus without a gain. A variable's loci are known to belong together; neighbours only may. */
export const PATIENCE = { variables: 5, neighbours: 1 };
const MAX_STRETCH = 10;
/** A variable of so few bits is a switch: a boolean, or a choice. */
export const MAX_SWITCH_BITS = 3;

/**
 * Sets one stretch of loci at random, climbs on those alone, and keeps the result if it is no worse.
 * That costs far less than to perturb the whole genome, and spares what is right elsewhere.
 */
export class Patcher {
  private stretches = 0;

  /** @param order All loci, in the order in which a climb tries them. */
  constructor(
    private readonly evaluator: ScoutEvaluator,
    private readonly climber: HillClimber,
    private readonly order: Int32Array,
  ) {}

  *improve(best: Solution): Steps<Solution> {
    const { evaluator } = this;
    const { loci, context } = evaluator;
    const patience = loci * PATIENCE[context.settings.fields ? 'variables' : 'neighbours'];
    let gainedAt = evaluator.evaluations;
    for (let tries = 0; evaluator.evaluations - gainedAt < patience && tries < loci; tries++) {
      const patched = yield* this.patch(best);
      if (patched.merit > best.merit) [gainedAt, tries] = [evaluator.evaluations, 0];
      if (patched.merit >= best.merit) best = patched;
    }
    return best;
  }

  private *patch({ genome }: Solution): Steps<Solution> {
    const { random, settings } = this.evaluator.context;
    const stretch = stretchOf(this.stretches++, this.evaluator.loci, random, settings.fields);
    // The first of a batch has the whole stretch inverted.
    const genomes = Array.from({ length: settings.batch }, (_, index) =>
      index === 0 && settings.batch > 1
        ? flipped(genome, stretch)
        : randomized(genome, stretch, random),
    );
    const solutions = yield* this.evaluator.evaluate(genomes, -Infinity);
    if (!settings.fields || stretch.length > MAX_SWITCH_BITS)
      return yield* this.climber.climb(bestOf(solutions), { loci: stretch, cursor: 0 });

    // A switch is worth little until the rest suits it, so it is held while the rest is climbed.
    const switched = solutions.findLast((solution) => keyOf(solution.genome) !== keyOf(genome));
    const rest = this.order.filter((locus) => !stretch.includes(locus));
    return yield* this.climber.climb(switched ?? bestOf(solutions), { loci: rest, cursor: 0 });
  }
}

/** Each variable in turn or, where there are none, neighbouring loci anywhere. */
export function stretchOf(
  turn: number,
  loci: number,
  random: Random,
  fields: readonly number[] | undefined,
): number[] {
  const field = fields ? turn % fields.length : 0;
  const start = fields ? fields[field] : random.below(loci);
  const length = fields
    ? (fields[field + 1] ?? loci) - start
    : Math.min(loci, 2 + random.below(MAX_STRETCH - 1));
  return Array.from({ length }, (_, step) => (start + step) % loci);
}

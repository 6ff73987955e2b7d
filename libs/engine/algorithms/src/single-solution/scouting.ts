import { DistinctSampler } from '@isoline/core';
import { type Genome, keyOf } from './evaluation-cache';
import { HillClimber } from './hill-climber';
import { Patcher } from './patcher';
import {
  bestOf,
  flipped,
  randomized,
  type ScoutContext,
  ScoutEvaluator,
  type Solution,
  type Steps,
} from './scout-evaluator';

/** A plateau is left for this round once so many draws in a row from it were known. */
const MAX_DUPLICATES = 64;

export const perturbationSize = (loci: number): number => Math.max(2, Math.round(loci / 10));

/** Scout's rounds: climb, drift, patch, perturb. They end only when every genome has been seen. */
export function* scoutFrom(start: Solution, loci: number, context: ScoutContext): Steps<void> {
  const evaluator = new ScoutEvaluator(loci, context, start);
  const order = new Int32Array(loci).map((_, locus) => locus);
  context.random.shuffle(order, loci);
  const cycle = { loci: order, cursor: 0 };
  const climber = new HillClimber(evaluator);
  const patcher = new Patcher(evaluator, climber, order);
  const perturber = new Perturber(evaluator);

  let [current, best] = [start, start];
  let neutral: number[] = [];
  let driftBudget = loci;
  let idleRounds = 0;
  while (!evaluator.hasSeenAll) {
    const before = evaluator.evaluations;
    current = yield* climber.climb(current, cycle);
    if (current.merit >= best.merit) [best, neutral] = [current, climber.neutralLoci()];

    const unlike = yield* drift(evaluator, best, neutral, driftBudget);
    if (unlike && unlike.merit > best.merit) {
      current = unlike;
      driftBudget = Math.min(2 * driftBudget, 16 * loci);
      idleRounds = 0;
      continue;
    }
    // Each of these loci is neutral alone, but together they can harm.
    if (unlike) neutral = [];

    current = context.settings.patches ? yield* patcher.improve(best) : best;
    if (current.merit <= best.merit)
      current = yield* perturber.perturb(best, perturbationSize(loci) + idleRounds);
    idleRounds = evaluator.evaluations === before ? idleRounds + 1 : 0;
  }
}

/** Sets the neutral loci at random, up to `budget` times. Returns a better solution, or else a worse one, as soon as there is either. */
function* drift(
  evaluator: ScoutEvaluator,
  best: Solution,
  neutral: readonly number[],
  budget: number,
): Steps<Solution | undefined> {
  while (neutral.length >= 2 && budget > 0) {
    const { random, settings } = evaluator.context;
    const unseen = new Map<number, Genome>();
    let duplicates = 0;
    while (unseen.size < Math.min(settings.batch, budget) && duplicates < MAX_DUPLICATES) {
      const genome = randomized(best.genome, neutral, random);
      const key = keyOf(genome);
      duplicates = evaluator.hasSeen(genome) || unseen.has(key) ? duplicates + 1 : 0;
      if (duplicates === 0) unseen.set(key, genome);
    }
    const solutions = yield* evaluator.evaluate([...unseen.values()], best.merit);
    const unlike = solutions.filter(({ merit }) => merit !== best.merit);
    if (unlike.length > 0) return bestOf(unlike);
    budget = duplicates > 0 ? 0 : budget - solutions.length;
  }
  return undefined;
}

/** Leaves a local optimum by flipping many loci at once. */
class Perturber {
  private readonly loci: DistinctSampler;
  private counter = 0;

  constructor(private readonly evaluator: ScoutEvaluator) {
    this.loci = new DistinctSampler(evaluator.loci);
  }

  /** Where more flips are wanted than there are loci, few genomes are left, and they are taken in turn. */
  *perturb({ genome }: Solution, flips: number): Steps<Solution> {
    const { evaluator, loci } = this;
    const { random, settings } = evaluator.context;
    const genomes = Array.from({ length: settings.batch }, () => {
      if (flips > evaluator.loci) return this.nextUnseen(genome);
      loci.reset();
      return flipped(
        genome,
        Array.from({ length: flips }, () => loci.draw(random)),
      );
    });
    return bestOf(yield* evaluator.evaluate(genomes, -Infinity));
  }

  private nextUnseen(like: Genome): Genome {
    const genome = like.slice();
    const size = 1 << Math.min(30, this.evaluator.loci);
    for (let tries = 0; tries < size && this.evaluator.hasSeen(genome); tries++)
      genome[0] = this.counter++ % size;
    return genome;
  }
}

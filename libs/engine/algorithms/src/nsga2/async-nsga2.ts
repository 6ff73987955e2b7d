import type { AsyncOptimizer } from '../async/async-optimizer';
import { childOf, founderOf } from '../ga/variation';
import { Survival } from './survival';
import { tournament } from './tournament';

/** Steady-state NSGA-II (Nebro and Durillo 2009): each child meets the members alone, and the last of them all goes. */
export const asyncNsga2: AsyncOptimizer<undefined> = {
  start: () => undefined,
  ask(_, context) {
    const { population, random } = context;
    return population.isFounded
      ? childOf(context, tournament(population, random), tournament(population, random))
      : founderOf(context);
  },
  placeOf: (_, _asked, score, { population }) => new Survival(population, 1).placeOf(score),
};

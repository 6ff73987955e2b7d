import type { AsyncOptimizer } from '../async/async-optimizer';
import { singly } from '../async/singly';
import { acquire, bayesianOptimization, learn, type State } from './bayesian-optimization';
import { canModel } from './training-sets';

/** Only so many of the latest pending points are heeded, since the time of a choice grows with their cube. */
const MAX_PENDING = 128;

/** Each point is chosen as the last of a batch would be, whose others are the pending ones. */
export const asyncGp: AsyncOptimizer<State> = {
  start: (context) => bayesianOptimization.start(singly(context)),

  ask(state, context) {
    if (state.design.length > 0) return { point: state.design.shift()! };
    if (!canModel(state.samples)) return { point: context.domain.sample(context.random) };
    const points = context.pending.slice(-MAX_PENDING).map(({ point }) => point);
    acquire(state, points, points.length + 1, points.length + 1, context);
    return { point: points.at(-1)! };
  },

  tell: (state, { point }, score, context) => learn(state, [{ point, score }], singly(context)),

  recommend: (state, context) => bayesianOptimization.recommend!(state, context),
};

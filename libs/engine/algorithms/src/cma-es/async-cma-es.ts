import type { Point } from '@isoline/core';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from '../async/async-optimizer';
import type { Observation, OptimizerContext } from '../optimizer';
import { cmaOptimizer, type CmaSettings, type CmaState } from './cma-es';
import { inject, resize, sample } from './distribution';
import { predictedScores } from './model/screening';
import { MIN_LAMBDA } from './parameters';

interface State {
  readonly cma: CmaState;
  /** How many restarts there have been. What was asked for before the last is not learnt from. */
  restarts: number;
  /** How many points the batch has, or 0 between batches; those still to hand out; and what has arrived meanwhile. */
  due: number;
  unasked: Point[];
  arrived: Observation[];
  /** Until the first answer, it cannot know how many workers there are. */
  hasHeard: boolean;
}

interface Sample extends AsyncProposal {
  readonly restarts: number;
}

type Context = AsyncContext<CmaSettings, Sample>;

/** A batch as a share of the pending points. A larger one learns more seldom, and a smaller one from older points. */
const BATCH_SHARE = { modelled: 0.25, plain: 0.5 };

/**
 * CMA-ES asks for a batch as usual, and is told of the next so many points that arrive, whichever batch
 * they are from. Those from an earlier one are injected (Hansen 2011) in the rows that are still pending.
 */
export const asyncCmaEs: AsyncOptimizer<State, CmaSettings, Sample> = {
  start: (context) => ({
    cma: cmaOptimizer.start(inBatches(context)),
    ...{ restarts: 0, due: 0, unasked: [], arrived: [], hasHeard: false },
  }),

  ask(state, context) {
    if (state.hasHeard) openBatch(state, context);
    if (state.unasked.length === 0) {
      const spare = resize(state.cma.descent.distribution, MIN_LAMBDA);
      sample(spare, context.domain, context.random);
      state.unasked = spare.points;
    }
    return { point: state.unasked.shift()!, restarts: state.restarts };
  },

  tell(state, { point, restarts }, score, context) {
    if (restarts < state.restarts) return;
    state.hasHeard = true;
    openBatch(state, context);
    if (state.arrived.push({ point, score }) < state.due) return;
    const { descent } = state.cma;
    cmaOptimizer.tell(state.cma, substitute(state, context), inBatches(context));
    state.due = 0;
    if (state.cma.descent !== descent) state.restarts++;
  },

  recommend: ({ cma }, context) => cmaOptimizer.recommend!(cma, context),
};

function inBatches(context: Context): OptimizerContext<CmaSettings> {
  const { settings, pending } = context;
  const share = BATCH_SHARE[settings.cma.model && !settings.noisy ? 'modelled' : 'plain'];
  return { ...context, settings: { ...settings, batch: Math.ceil(share * (pending.length + 1)) } };
}

function openBatch(state: State, context: Context): void {
  if (state.due > 0) return;
  state.unasked = cmaOptimizer.ask(state.cma, inBatches(context)).map(({ point }) => point);
  state.due = state.unasked.length;
}

/** Gives each row of the batch one of the points that have arrived: its own, if that is among them. */
function substitute(state: State, { domain }: Context): Observation[] {
  const { distribution, screening, asked } = state.cma.descent;
  const arrived = state.arrived.splice(0);
  const own = asked.map((row) => arrived.find(({ point }) => point === distribution.points[row]));
  const others = arrived.filter((observation) => !own.includes(observation));
  const observations = asked.map((row, at) => {
    if (own[at]) return own[at];
    inject(distribution, domain, row, others[0].point);
    return others.shift()!;
  });
  if (screening && screening.spreads.length > 0)
    screening.predicted = predictedScores(screening, domain, distribution, []);
  return observations;
}

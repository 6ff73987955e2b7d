import { compareScores, type Point, type Score } from '@isoline/core';
import type { AsyncOptimizer } from '../async/async-optimizer';
import { byScore, type Optimizer, type OptimizerContext } from '../optimizer';
import { emptyCache, recall, remember, type ScoreCache } from '../score-cache';
import { type Flip, isOver, judge, judgeTrial, nextFlip, startWalk, type Walk } from './walk';

/** A flip, or a random point from which the walk may start. */
type Trial = (Flip & { readonly walk: Walk }) | { readonly point: Point };

interface State {
  walk?: Walk;
  readonly cache: ScoreCache;
  /** The batch that was last asked for. */
  trials: Trial[];
}

type Context = OptimizerContext<object>;

export const walker: Optimizer<State> = {
  start,
  ask(state, context) {
    state.trials = [];
    while (state.trials.length < context.settings.batch)
      state.trials.push(nextTrial(state, state.trials, context));
    return state.trials.map(({ point }) => ({ point }));
  },
  tell(state, observations, context) {
    observations.forEach(({ score }, index) => hear(state, state.trials[index], score, context));
  },
};

export const asyncWalker: AsyncOptimizer<State, object, Trial> = {
  start,
  ask: (state, context) => nextTrial(state, context.pending, context),
  tell: hear,
};

function start(context: Context): State {
  const best = context.members().toSorted(byScore).at(0);
  return { walk: best && startWalk(best), cache: emptyCache(), trials: [] };
}

/** The walk goes on through known points at no cost, up to a flip that is neither known nor pending. */
function nextTrial(state: State, pending: readonly Trial[], { domain, random }: Context): Trial {
  const { walk, cache } = state;
  const isKnown = (point: Point): boolean => recall(cache, domain.keyOf(point)) !== undefined;
  // While answers are due, a lap with nothing to ask says nothing of the walk.
  const turns = pending.length > 0 ? domain.size : Infinity;
  for (let turn = 0; walk && turn < turns && !isOver(walk); turn++) {
    walk.lap.hasEvaluated ||= pending.length > 0;
    const flip = nextFlip(walk, domain, random, isKnown);
    if (!flip) continue;
    const score = recall(cache, domain.keyOf(flip.point));
    if (score) judge(walk, flip, score);
    else if (!pending.some(({ point }) => point.every((value, at) => value === flip.point[at]))) {
      walk.lap.hasEvaluated = true;
      return { ...flip, walk };
    }
  }
  if (walk && isOver(walk)) state.walk = undefined;
  return { point: domain.sample(random) };
}

function hear(state: State, trial: Trial, score: Score, { domain }: Context): void {
  const { point } = trial;
  const { walk } = state;
  remember(state.cache, domain.keyOf(point), score);
  // A flip of a walk that is over would lead the next one back there.
  if ('locus' in trial) return walk === trial.walk ? judgeTrial(walk, trial, score) : undefined;
  if (!walk || compareScores(score, walk.current.score) < 0)
    state.walk = startWalk({ point, score });
}

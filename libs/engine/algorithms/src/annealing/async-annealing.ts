import { compareScores, type Score } from '@isoline/core';
import type { AsyncContext, AsyncOptimizer } from '../async/async-optimizer';
import { singly } from '../async/singly';
import { applyMove } from './moves';
import {
  type AnnealingSettings,
  cool,
  simulatedAnnealing,
  type State,
  type Trial,
  trialsOf,
  walkFrom,
  judgeTrial,
} from './simulated-annealing';
import { lossOf, moveTo, remeasure, type Walk } from './walk';

interface AsyncTrial extends Trial {
  /** Where the walk was. */
  readonly from?: Walk['current'];
}

type Context = AsyncContext<AnnealingSettings, AsyncTrial>;

/**
 * The walk moves on while its trials are pending. A late one is judged against where the walk was. If it
 * gained there and is still behind, its move is made again from where the walk is.
 */
export const asyncAnnealing: AsyncOptimizer<State, AnnealingSettings, AsyncTrial> = {
  start: (context) => simulatedAnnealing.start(context),

  ask(state, context) {
    const { walk, gains, selection } = state;
    if (!walk) return { point: context.domain.sample(context.random) };
    const move = gains.shift();
    const from = walk.current;
    return move
      ? { point: applyMove(selection.neighbourhoods, move, from.point), move, from }
      : { ...trialsOf(state, walk, singly(context))[0], from };
  },

  tell(state, trial, score, context) {
    const observation = { point: trial.point, score };
    if (state.walk) step(state, state.walk, trial, score, context);
    else state.walk = walkFrom([observation]);
    cool(state, [observation], context);
  },

  recommend: (state, context) => simulatedAnnealing.recommend!(state, context),
};

function step(state: State, walk: Walk, trial: AsyncTrial, score: Score, context: Context): void {
  const { point, move, from } = trial;
  const { current } = walk;
  const { noisy = false } = context.settings;
  if (point === from?.point) return point === current.point ? remeasure(walk, score) : undefined;
  const then = { ...walk, current: from ?? current };
  const isAccepted = from !== undefined && judgeTrial(state, then, score, move, context);
  walk.largestLoss = then.largestLoss;
  const versus = compareScores(score, current.score);
  if (versus < 0 || (isAccepted && (versus === 0 || from.point === current.point)))
    moveTo(walk, { point, score }, noisy);
  else if (isAccepted && move && lossOf(then, score) < 0) state.gains.push(move);
}

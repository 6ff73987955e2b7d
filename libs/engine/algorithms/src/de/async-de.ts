import { compareScores, NOBODY, type Point, type Score } from '@isoline/core';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from '../async/async-optimizer';
import { challenge, oldestPlace, worstPlace } from '../async/places';
import { rankingOf } from '../numerics/ranking';
import {
  archive,
  deOptimizer,
  type DeSettings,
  type DeState,
  endGeneration,
  hasStalled,
  locate,
  makeTrial,
  populate,
} from './differential-evolution';
import type { Control } from './success-history';

interface State extends DeState {
  /** How many restarts there have been. What was asked for before the last takes no place. */
  restarts: number;
  /** The new members that are still to ask for, and how many a restart still lacks. */
  founders: Point[];
  lacking: number;
  nextTarget: number;
  /** A generation is as many trials as there are members, in the order in which they are told. */
  trials: number;
  successes: Control[];
}

interface Trial extends AsyncProposal {
  readonly restarts: number;
  /** A new member has none. */
  readonly control?: Control;
}

type Context = AsyncContext<DeSettings, Trial>;

/** Steady-state differential evolution: the members are targets in turn, and a trial meets whoever has its target's place by then. */
export const asyncDe: AsyncOptimizer<State, DeSettings, Trial> = {
  start(context) {
    const state = deOptimizer.start(context);
    const founders = populate(state, context, context.size - context.members().length);
    const counts = { restarts: 0, lacking: 0, nextTarget: 0, trials: 0 };
    return { ...state, ...counts, founders, successes: [] };
  },

  ask(state, context) {
    const { domain, random, size, population } = context;
    const { restarts } = state;
    if (!population.isFounded || state.lacking > 0)
      return { point: state.founders.pop() ?? domain.sample(random), restarts };
    const members = context.members();
    const rival = state.nextTarget++ % size;
    const point = members[rival].point.slice();
    members.forEach((member, place) => locate(state, domain, place, member.point));
    const ranking = rankingOf(members.map(({ score }) => score));
    return { point, rival, restarts, control: makeTrial(state, context, point, rival, ranking) };
  },

  placeOf(state, { rival, control, restarts }, score, context) {
    const { population, domain } = context;
    if (restarts < state.restarts) return NOBODY;
    if (state.lacking > 0) {
      state.lacking--;
      return oldestPlace(population);
    }
    if (rival === undefined) return challenge(population, worstPlace(population), score);
    const target = context.members()[rival];
    if (compareScores(score, target.score) < 0) {
      state.successes.push(control!);
      locate(state, domain, rival, target.point);
      archive(state, context, rival);
    }
    return challenge(population, rival, score);
  },

  tell(state, { control, restarts }, _score, context) {
    if (!control || restarts < state.restarts || ++state.trials < context.size) return;
    state.trials = 0;
    endGeneration(state, state.successes.splice(0));
    restartIfStalled(state, context);
  },
};

function restartIfStalled(state: State, context: Context): void {
  const scores: Score[] = context.members().map(({ score }) => score);
  if (!hasStalled(state, scores, rankingOf(scores))) return;
  state.restarts++;
  state.lacking = context.size;
  state.founders = populate(state, context, context.size);
}

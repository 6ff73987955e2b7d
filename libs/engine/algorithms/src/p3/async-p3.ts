import { compareScores, type Score } from '@isoline/core';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from '../async/async-optimizer';
import { recall, remember } from '../score-cache';
import { type AsyncClimber, type ClimbingTrial, hear, nextTrial } from './async-climbing';
import { advance, type Climber, CLIMBING, nextPatch, startClimber } from './climber';
import { nextOrigin, type Origin } from './origins';
import {
  type Ascent,
  ascentOf,
  climberFromBest,
  drawStart,
  populationPyramid,
  type State,
} from './population-pyramid';
import { singleChanges, solutionOf } from './solution';

interface AsyncAscent extends Ascent {
  readonly climber: Climber & AsyncClimber;
}

interface AsyncState extends State {
  ascents: AsyncAscent[];
}

/** A climber's trial, or a point from which one may start. */
type Asked =
  (ClimbingTrial & { readonly ascent: AsyncAscent }) | (AsyncProposal & { origin: Origin });

type Context = AsyncContext<object, Asked>;

/** The oldest climber that has a change to try gets the worker. While none has, starting points are evaluated. */
export const asyncP3: AsyncOptimizer<AsyncState, object, Asked> = {
  start(context) {
    const state = populationPyramid.start(context);
    return { ...state, ascents: state.ascents.map(withGains) };
  },

  ask(state, context) {
    for (const ascent of [...state.ascents]) {
      const trial = proceed(state, ascent, context);
      if (trial) return { ...trial, ascent };
    }
    state.origin = state.best ? nextOrigin(state.waste) : 'random';
    if (state.origin === 'best') {
      if (!state.ascents.some(({ origin }) => origin === 'best')) {
        const ascent = withGains(ascentOf(state, climberFromBest(state.best!, context)));
        state.ascents.push(ascent);
        const trial = proceed(state, ascent, context);
        if (trial) return { ...trial, ascent };
      }
      state.origin = 'kick';
    }
    return { point: drawStart(state, context), origin: state.origin };
  },

  tell(state, asked, score, context) {
    const { point } = asked;
    remember(state.cache, context.domain.keyOf(point), score);
    if (!state.best || compareScores(score, state.best.score) <= 0) state.best = { point, score };
    if ('origin' in asked) return start(state, asked, score, context);
    asked.ascent.evaluations++;
    hear(asked.ascent.climber, asked, score);
  },
};

const withGains = (ascent: Ascent): AsyncAscent => ({
  ...ascent,
  climber: { ...ascent.climber, gains: [], hasNewGains: false },
});

/** Of the starting points that have arrived, only the best waits for its turn. */
function start(
  state: AsyncState,
  { point, origin }: AsyncProposal & { origin: Origin },
  score: Score,
  { domain, random }: Context,
): void {
  const last = state.ascents.at(-1);
  if (last?.evaluations === 1 && last.origin !== 'best') {
    if (compareScores(last.climber.score, score) <= 0) return;
    state.ascents.pop();
  }
  const solution = solutionOf(point, domain);
  const climber = startClimber(solution, score, singleChanges(solution, domain, random));
  state.ascents.push(withGains({ ...ascentOf(state, climber), origin }));
}

/** The pending trials decide what follows a lap or a level, except after a lap that has gained, when it is another lap. */
function mustWait(ascent: AsyncAscent, { pending }: Context): boolean {
  const { level, hasGained } = ascent.climber;
  if (level === CLIMBING && hasGained) return false;
  return pending.some((asked) => 'ascent' in asked && asked.ascent === ascent);
}

/** A climber's next trial whose score is not known. It has none while it waits for the end of a lap or level, and past the top. */
function proceed(
  state: AsyncState,
  ascent: AsyncAscent,
  context: Context,
): ClimbingTrial | undefined {
  const { domain, random } = context;
  const { climber } = ascent;
  for (;;) {
    const trial = nextTrial(climber, domain, () => nextPatch(climber, state.pyramid, random));
    const score = trial && recall(state.cache, domain.keyOf(trial.point));
    if (trial && !score) return trial;
    if (trial) hear(climber, trial, score!);
    else if (mustWait(ascent, context)) return undefined;
    else if (!advance(climber, state.pyramid, domain, random)) break;
  }
  if (compareScores(climber.score, ascent.toBeat) >= 0)
    state.waste[ascent.origin] += ascent.evaluations;
  state.ascents.splice(state.ascents.indexOf(ascent), 1);
  return undefined;
}

import { compareScores, type Point, type Score } from '@isoline/core';
import { byScore, type Observation, type Optimizer, type OptimizerContext } from '../optimizer';
import { emptyCache, recall, remember, type ScoreCache } from '../score-cache';
import { advance, type Climber, keepBest, nextPatch, startClimber } from './climber';
import { kick, nextOrigin, type Origin, pairChanges, type Waste } from './origins';
import { addSolution, type Pyramid } from './pyramid';
import { type Patch, patched, pointOf, singleChanges, solutionOf } from './solution';

/** A climber, from its start to the top of the pyramid. */
export interface Ascent {
  readonly climber: Climber;
  readonly origin: Origin;
  /** The best score when it started. */
  readonly toBeat: Score;
  evaluations: number;
  /** Its part of the batch that is being evaluated. */
  asked: Patch[];
}

export interface State {
  readonly pyramid: Pyramid;
  /** Oldest first. A later one has a turn only when those before it cannot fill the batch. */
  ascents: Ascent[];
  /** Of the starting points with which the batch was filled up. */
  origin: Origin;
  readonly waste: Waste;
  /** There is one before any origin but the first has a turn. */
  best?: Observation;
  readonly cache: ScoreCache;
}

/** So many of the best members seed the pyramid. Telling them apart takes the square of this. */
const MAX_MEMBERS = 128;

type Context = OptimizerContext<object>;

/** Goldman and Punch (2014), "Parameter-less population pyramid". */
export const populationPyramid: Optimizer<State> = {
  start(context) {
    const state: State = {
      pyramid: [],
      ascents: [],
      origin: 'random',
      waste: { random: 0, kick: 0, best: 0 },
      cache: emptyCache(),
    };
    // The best member climbs first, and finds the others at the lowest level.
    const members = context.members().toSorted(byScore).slice(0, MAX_MEMBERS);
    for (const { point } of members.slice(1).reverse())
      addSolution(state.pyramid, 0, solutionOf(point, context.domain));
    this.tell(state, members, context);
    return state;
  },

  ask(state, context) {
    const { batch } = context.settings;
    const points = new Map<number, Point>();
    state.ascents = state.ascents.filter((ascent) => proceed(state, ascent, points, context));
    state.origin = nextOrigin(state.waste);
    if (state.origin === 'best' && points.size < batch) {
      const ascent = ascentOf(state, climberFromBest(state.best!, context));
      if (proceed(state, ascent, points, context)) state.ascents.push(ascent);
      state.origin = 'kick';
    }
    const starts = Array.from({ length: batch - points.size }, () => drawStart(state, context));
    return [...points.values(), ...starts].map((point) => ({ point }));
  },

  tell(state, observations, { domain, random }) {
    let next = 0;
    for (const ascent of state.ascents) {
      const trials = ascent.asked
        .splice(0)
        .map((patch) => ({ patch, score: observations[next++].score }));
      if (trials.length > 0) keepBest(ascent.climber, trials);
      ascent.evaluations += trials.length;
    }
    for (const observation of observations) {
      remember(state.cache, domain.keyOf(observation.point), observation.score);
      if (!state.best || byScore(observation, state.best) <= 0) state.best = observation;
    }
    // Enough of the starting points climb to fill as much of the next batch.
    const starts = observations.slice(next).sort(byScore);
    for (const { point, score } of starts.slice(0, Math.ceil(starts.length / domain.size))) {
      const solution = solutionOf(point, domain);
      state.ascents.push(
        ascentOf(state, startClimber(solution, score, singleChanges(solution, domain, random))),
      );
    }
  },
};

export function climberFromBest(
  { point, score }: Observation,
  { domain, random }: Context,
): Climber {
  const solution = solutionOf(point, domain);
  return startClimber(solution, score, pairChanges(solution, domain, random));
}

export function drawStart({ origin, best }: State, { domain, random }: Context): Point {
  if (origin === 'random') return domain.sample(random);
  return pointOf(kick(solutionOf(best!.point, domain), domain, random), domain);
}

export function ascentOf({ origin, best }: State, climber: Climber): Ascent {
  return { climber, origin, toBeat: best!.score, evaluations: 1, asked: [] };
}

/** Adds a climber's next trials to a batch, and settles those with known scores. Returns false past the top. */
function proceed(
  state: State,
  ascent: Ascent,
  points: Map<number, Point>,
  { domain, random, settings }: Context,
): boolean {
  const { climber, asked } = ascent;
  while (points.size < settings.batch) {
    const patch = nextPatch(climber, state.pyramid, random);
    if (!patch) {
      if (asked.length > 0) break;
      if (advance(climber, state.pyramid, domain, random)) continue;
      if (compareScores(climber.score, ascent.toBeat) >= 0)
        state.waste[ascent.origin] += ascent.evaluations;
      return false;
    }
    const point = pointOf(patched(climber.solution, patch), domain);
    const key = domain.keyOf(point);
    const score = recall(state.cache, key);
    if (score && asked.length === 0) keepBest(climber, [{ patch, score }]);
    else if (!points.has(key) && (!score || compareScores(score, climber.score) < 0)) {
      points.set(key, point);
      asked.push(patch);
    }
  }
  return true;
}

import { type Domain, FAILED, type Point, type Score } from '@isoline/core';
import { byScore, type Observation, type Optimizer, type OptimizerContext } from '../optimizer';
import { emptyCache, recall, remember, type ScoreCache } from '../score-cache';
import { acceptanceOf, advanceCooling, type Cooling, FIRST_COOLING } from './cooling';
import {
  chooseMove,
  type MoveSelection,
  noteChange,
  noteTry,
  startMoveSelection,
} from './move-selection';
import { applyMove, drawMove, type Move } from './moves';
import { accepts, lossOf, moveTo, noteLoss, remeasure, startWalk, type Walk } from './walk';

export interface AnnealingSettings {
  /** The length of the first cooling. */
  readonly annealing: { readonly evaluations: number };
}

export interface Trial {
  readonly point: Point;
  /** What leads there from the current point, if that is one move. */
  readonly move?: Move;
}

export interface State {
  /** Undefined until an evaluation has succeeded. */
  walk?: Walk;
  cooling: Cooling;
  readonly selection: MoveSelection;
  /** What was last asked for. */
  trials: Trial[];
  /** The moves of the last batch that gained, but less than another. */
  gains: Move[];
  readonly cache: ScoreCache;
}

type Context = OptimizerContext<AnnealingSettings>;

/** After so many moves in a row to known points it draws moves evenly, then it piles them up, and then it gives up. */
const MAX_KNOWN = { chosen: 20, single: 60, piled: 120 };
/** Under noise, this share of the batches measures the current point again. */
const REMEASURE_SHARE = 0.25;

/**
 * Kirkpatrick, Gelatt and Vecchi (1983), "Optimization by simulated annealing": take every move that
 * gains, and ever fewer of those that lose. A batch tries several moves from the same point.
 */
export const simulatedAnnealing: Optimizer<State, AnnealingSettings> = {
  start(context) {
    return {
      walk: walkFrom(context.members()),
      cooling: FIRST_COOLING,
      selection: startMoveSelection(context.domain),
      trials: [],
      gains: [],
      cache: emptyCache(),
    };
  },

  ask(state, context) {
    const { domain, random, settings } = context;
    state.trials = state.walk
      ? trialsOf(state, state.walk, context)
      : Array.from({ length: settings.batch }, () => ({ point: domain.sample(random) }));
    return state.trials.map(({ point }) => ({ point }));
  },

  tell(state, observations, context) {
    if (state.walk) step(state, state.walk, observations, context);
    else state.walk = walkFrom(observations);
    cool(state, observations, context);
  },

  recommend: ({ walk }, { domain }) => walk?.best.point ?? domain.first(),
};

/** Remembers what was evaluated, and counts it towards the cooling. */
export function cool(state: State, observations: readonly Observation[], context: Context): void {
  const { domain, settings } = context;
  if (!settings.noisy)
    for (const { point, score } of observations) remember(state.cache, domain.keyOf(point), score);

  const wasWarm = acceptanceIn(state, context) > 0;
  state.cooling = advanceCooling(
    state.cooling,
    observations.length,
    settings.annealing.evaluations,
  );
  if (state.walk && wasWarm && acceptanceIn(state, context) === 0)
    state.walk.current = state.walk.best;
}

export function walkFrom(observations: readonly Observation[]): Walk | undefined {
  const best = observations.toSorted(byScore).at(0);
  return best && best.score.merit !== FAILED ? startWalk(best) : undefined;
}

/** Roughly: a move for each coordinate, and for each pair of items. */
const neighboursIn = ({ size, permutations }: Domain): number =>
  permutations.reduce((sum, own) => sum + own.size * (own.size - 1), size);

const acceptanceIn = ({ cooling }: State, { domain, settings }: Context): number =>
  acceptanceOf(cooling, settings.annealing.evaluations, neighboursIn(domain));

/** New points near the current one. Until it has the first, the walk goes on through known points, at no cost. */
export function trialsOf(state: State, walk: Walk, context: Context): Trial[] {
  const { domain, random, settings } = context;
  const { selection } = state;
  const { neighbourhoods } = selection;
  const trials = new Map<number, Trial>();
  let point = walk.current.point;
  if (settings.noisy && random.fraction() < REMEASURE_SHARE * settings.batch)
    trials.set(NaN, { point });
  for (const move of state.gains.slice(0, settings.batch >> 1)) {
    point = applyMove(neighbourhoods, move, point);
    trials.set(domain.keyOf(point), { point });
  }
  for (let known = 0; trials.size < settings.batch && known < MAX_KNOWN.piled; known++) {
    const isSingle = known < MAX_KNOWN.single;
    const from = isSingle ? walk.current.point : point;
    const move =
      known < MAX_KNOWN.chosen
        ? chooseMove(selection, from, domain, random)
        : drawMove(neighbourhoods, random.below(neighbourhoods.length), from, domain, random);
    point = applyMove(neighbourhoods, move, from);
    const key = domain.keyOf(point);
    const score =
      key === domain.keyOf(walk.current.point) ? walk.current.score : recall(state.cache, key);
    if (!score && !trials.has(key)) {
      trials.set(key, { point, move: isSingle ? move : undefined });
      known = -1;
    } else if (score && isSingle && judge(state, walk, score, move, context) && trials.size === 0) {
      walk.current = { ...walk.current, point, score };
    }
  }
  return trials.size > 0 ? [...trials.values()] : [{ point }];
}

/** Whether Metropolis's rule accepts a score. What the move did is noted. */
function judge(
  state: State,
  walk: Walk,
  score: Score,
  move: Move | undefined,
  context: Context,
): boolean {
  const loss = lossOf(walk, score);
  const isAccepted = accepts(walk, loss, acceptanceIn(state, context), context.random);
  if (move)
    noteChange(
      state.selection,
      move,
      loss < Infinity ? Math.abs(loss) : walk.largestLoss,
      isAccepted,
    );
  return isAccepted;
}

/** As `judge`, for a score that has cost an evaluation, from which the temperature and the choice of moves learn. */
export function judgeTrial(
  state: State,
  walk: Walk,
  score: Score,
  move: Move | undefined,
  context: Context,
): boolean {
  const { selection } = state;
  const loss = lossOf(walk, score);
  // A nudge's length adapts to the temperature, which therefore must not adapt to nudges.
  if (!move || selection.neighbourhoods[move.neighbourhood].kind !== 'nudge')
    noteLoss(walk, loss, acceptanceIn(state, context));
  const isAccepted = judge(state, walk, score, move, context);
  if (move) noteTry(selection, move, isAccepted ? Math.abs(loss) : 0);
  return isAccepted;
}

/** Moves to the best of the trials that are accepted. */
function step(
  state: State,
  walk: Walk,
  observations: readonly Observation[],
  context: Context,
): void {
  const { trials } = state;
  const accepted = observations.flatMap(({ point, score }, index) => {
    const { move } = trials[index];
    if (trials[index].point === walk.current.point) {
      remeasure(walk, score);
      return [];
    }
    if (!judgeTrial(state, walk, score, move, context)) return [];
    return [{ point, score, gain: lossOf(walk, score) < 0 ? move : undefined }];
  });
  const [best, ...others] = accepted.sort(byScore);
  state.gains = others.flatMap(({ gain }) => gain ?? []);
  if (best) moveTo(walk, { point: best.point, score: best.score }, context.settings.noisy ?? false);
}

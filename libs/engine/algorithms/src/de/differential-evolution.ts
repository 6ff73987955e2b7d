import { compareScores, type Domain, type Point, type Random, type Score } from '@isoline/core';
import { latinHypercube } from '../numerics/latin-hypercube';
import { allocatePoints } from '../numerics/points';
import { rankingOf } from '../numerics/ranking';
import type { Observation, Optimizer, OptimizerContext, Proposal } from '../optimizer';
import {
  type Control,
  createSuccessHistory,
  drawControl,
  recordSuccesses,
  type SuccessHistory,
} from './success-history';
import { crossWithMutant, type Donors } from './trial';

export const MUTATIONS = ['current-to-pbest', 'rand'] as const;

export interface DeSettings {
  readonly de: {
    readonly mutation: (typeof MUTATIONS)[number];
    /** F and CR. Each adapts itself unless it is given. */
    readonly f?: number;
    readonly cr?: number;
  };
}

export interface DeState {
  history: SuccessHistory;
  /** A row of coordinates, each from 0 to 1, for each member and then for each place in the archive. */
  readonly positions: Float64Array;
  /** The archive holds members that trials have beaten, as ends for differences. */
  archived: number;
  /** For each trial that is out, what it was made with and what it has to beat. */
  controls: Control[];
  targets: Score[];
  /** Generations since a trial last beat its target. */
  stale: number;
}

type Context = OptimizerContext<DeSettings>;

/** A target and three others. */
export const MIN_POPULATION = 4;
/** p: the share of the population, from the best, that guides are drawn from. */
const GUIDES = 0.15;
const MAX_STALE_GENERATIONS = 30;
/** Members whose fitness agrees to this share have converged. */
const TOLERANCE = 1e-13;

/**
 * Storn and Price (1997), "Differential evolution": each member meets a trial, which adds a scaled
 * difference of two others to a third, and the better stays. By default it is SHADE, whose mutation
 * is the current-to-pbest/1 of Zhang and Sanderson (2009), "JADE".
 */
export const deOptimizer: Optimizer<DeState, DeSettings> = {
  start: ({ domain, size }) => ({
    history: createSuccessHistory(),
    positions: new Float64Array(2 * size * domain.size),
    archived: 0,
    controls: [],
    targets: [],
    stale: 0,
  }),

  ask(state, context) {
    const members = context.members();
    if (members.length < context.size)
      return populate(state, context, context.size - members.length).map((point) => ({ point }));
    const scores = members.map(({ score }) => score);
    const ranking = rankingOf(scores);
    if (hasStalled(state, scores, ranking))
      return populate(state, context, context.size).map((point) => ({ point }));
    state.targets = scores;
    return makeTrials(state, context, members, ranking);
  },

  tell(state, _observations, context) {
    if (state.targets.length === 0) return;
    const successes: Control[] = [];
    // The members show which trials won. One that was answered from memory takes no place, however good.
    context.members().forEach(({ score }, place) => {
      if (compareScores(score, state.targets[place]) >= 0) return;
      successes.push(state.controls[place]);
      archive(state, context, place);
    });
    endGeneration(state, successes);
  },
};

export function endGeneration(state: DeState, successes: readonly Control[]): void {
  recordSuccesses(state.history, successes);
  state.stale = successes.length > 0 ? 0 : state.stale + 1;
}

/** New members, which have no rivals: the first, or those of a restart. */
export function populate(state: DeState, { domain, random }: Context, count: number): Point[] {
  Object.assign(state, { history: createSuccessHistory(), archived: 0, targets: [], stale: 0 });
  return latinHypercube(domain, count, random);
}

export const hasStalled = (
  { stale }: DeState,
  scores: readonly Score[],
  ranking: readonly number[],
): boolean =>
  stale >= MAX_STALE_GENERATIONS ||
  (stale > 0 && areAlike(scores[ranking[0]], scores[ranking.at(-1)!]));

const areAlike = (best: Score, worst: Score): boolean =>
  best.violation === worst.violation &&
  best.merit - worst.merit <= TOLERANCE * Math.abs(best.merit);

/** Writes a member's row of the positions. */
export function locate({ positions }: DeState, domain: Domain, place: number, point: Point): void {
  for (let index = 0, at = place * domain.size; index < domain.size; index++)
    positions[at++] = domain.toUnit(index, point[index]);
}

function makeTrials(
  state: DeState,
  context: Context,
  members: readonly Observation[],
  ranking: readonly number[],
): Proposal[] {
  const { domain, size } = context;
  for (let place = 0; place < size; place++) locate(state, domain, place, members[place].point);
  return allocatePoints(size, domain.size).map((point, place) => {
    point.set(members[place].point);
    state.controls[place] = makeTrial(state, context, point, place, ranking);
    return { point, rival: place };
  });
}

/** Turns a copy of the target's point into its trial, and returns what that was made with. */
export function makeTrial(
  state: DeState,
  context: Context,
  point: Point,
  target: number,
  ranking: readonly number[],
): Control {
  const { domain, random, settings } = context;
  const drawn = drawControl(state.history, random);
  const control = {
    weight: settings.de.f ?? drawn.weight,
    crossoverRate: settings.de.cr ?? drawn.crossoverRate,
  };
  const donors = drawDonors(state, context, ranking, target);
  crossWithMutant(point, domain, state.positions, donors, control, random);
  return control;
}

function drawDonors(
  { archived }: DeState,
  { domain, random, settings, size }: Context,
  ranking: readonly number[],
  target: number,
): Donors {
  const isClassic = settings.de.mutation === 'rand';
  const base = isClassic ? drawOther(random, size, target) : target;
  const guide = isClassic ? base : ranking[random.below(Math.max(2, Math.round(GUIDES * size)))];
  const plus = drawOther(random, size, target, base);
  const minus = drawOther(random, isClassic ? size : size + archived, target, base, plus);
  const row = domain.size;
  return {
    target: target * row,
    base: base * row,
    guide: guide * row,
    plus: plus * row,
    minus: minus * row,
  };
}

function drawOther(
  random: Random,
  bound: number,
  first: number,
  second = first,
  third = first,
): number {
  for (;;) {
    const drawn = random.below(bound);
    if (drawn !== first && drawn !== second && drawn !== third) return drawn;
  }
}

/** A full archive gives up a place at random. */
export function archive(state: DeState, { domain, random, size }: Context, place: number): void {
  const row = size + (state.archived < size ? state.archived++ : random.below(size));
  state.positions.copyWithin(row * domain.size, place * domain.size, (place + 1) * domain.size);
}

import { compareScores, type Domain, type Point, type Random, type Score } from '@isoline/core';
import type { Observation } from '../optimizer';
import { cool, drawLoss, noteGain, startTolerance, type Tolerance, warm } from './tolerance';

/** A walk that goes round the loci, and remembers what each flip cost. */
export interface Walk {
  current: Observation;
  /** What each locus's flip last cost. At 0 it is tried in every lap. */
  readonly costs: Float64Array;
  /** The loci whose flip has changed nothing since the last gain. */
  readonly neutral: Set<number>;
  /** How often only such loci were changed together, and how often that did harm. */
  readonly mixes: { all: number; harmful: number };
  readonly tolerance: Tolerance;
  /** The next locus, and what the lap has done so far. */
  lap: { locus: number; hasMoved: boolean; hasEvaluated: boolean };
  /** Laps in a row that evaluated nothing, and how many of those since the score changed. */
  idleLaps: number;
  stuckLaps: number;
  /** How many evaluations it has made, and its best score with the count at which it came. */
  age: number;
  best: { readonly score: Score; readonly age: number };
  /** Loci whose flip gained, but only after the walk had gone on. They are tried first. */
  readonly late: number[];
}

export interface Flip {
  readonly point: Point;
  readonly locus: number;
  /** The score that the walk had, and the largest loss that it takes for this flip. */
  readonly from: Score;
  readonly maxLoss: number;
  /** Whether the neutral loci were set at random too, and whether this locus was one of them. */
  readonly isMixed: boolean;
  readonly wasNeutral: boolean;
}

/** A flip is tried if it last cost up to so many times what the walk would take, since it may now cost less. */
const OPTIMISM = 5;
/** The neutral loci are no longer mixed once one mix in so many does harm. */
const HARM_WEIGHT = 16;
/** So many harmless mixes are taken for granted. */
const PRIOR_MIXES = 30;
/** From this share of harmful mixes on, neutral flips are taken to change what other flips cost. */
const RUGGED = 0.04;
/** What is left of the costs after a gain, a lap of neutral flips on a rugged landscape, and a lap with nothing new to evaluate. */
const KEPT = { gain: 0.82, drift: 0.5, stuck: 0.25 };
const MAX_DRAWS = 8;
/** A walk is over after so many laps in a row over known points. */
const MAX_IDLE_LAPS = 50;
/** On a rugged landscape it waits for a new best for so many evaluations a locus, and so many times its age at the last one. */
const PATIENCE = { loci: 4, age: 2 };

export const startWalk = (current: Observation): Walk => ({
  current,
  costs: new Float64Array(current.point.length),
  neutral: new Set(),
  mixes: { all: PRIOR_MIXES, harmful: 0 },
  tolerance: startTolerance(),
  lap: { locus: 0, hasMoved: false, hasEvaluated: false },
  idleLaps: 0,
  stuckLaps: 0,
  age: 0,
  best: { score: current.score, age: 0 },
  late: [],
});

export const isOver = ({ idleLaps, mixes, age, best, costs }: Walk): boolean =>
  idleLaps >= MAX_IDLE_LAPS ||
  (mixes.harmful > 0 && age - best.age > PATIENCE.loci * costs.length + PATIENCE.age * best.age);

/** As `judge`, for a score that has cost an evaluation. */
export function judgeTrial(walk: Walk, flip: Flip, score: Score): void {
  walk.age++;
  if (compareScores(score, walk.best.score) < 0) walk.best = { score, age: walk.age };
  judge(walk, flip, score);
}

/** The flip of the next locus, unless that is known to cost too much. */
export function nextFlip(
  walk: Walk,
  domain: Domain,
  random: Random,
  isKnown: (point: Point) => boolean,
): Flip | undefined {
  const { current, costs, neutral, mixes, tolerance } = walk;
  if (walk.lap.locus === domain.size) endLap(walk);
  const locus = walk.late.shift() ?? walk.lap.locus++;
  const ceiling = walk.stuckLaps > 1 ? Infinity : tolerance.ceiling;
  const drawn = drawLoss(tolerance, random);
  if (costs[locus] > 0 && costs[locus] >= Math.min(ceiling, OPTIMISM * drawn)) return undefined;

  const isMixed =
    neutral.size > 0 &&
    (random.fraction() * mixes.all > HARM_WEIGHT * mixes.harmful || walk.stuckLaps > 0);
  const wasNeutral = neutral.has(locus);
  const flipped = (own: number): number => {
    const { min, max } = domain.coordinates[own];
    return min + max - current.point[own];
  };
  const point = current.point.slice();
  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    if (isMixed)
      for (const own of neutral) point[own] = random.below(2) ? flipped(own) : current.point[own];
    point[locus] = flipped(locus);
    if (!isMixed || !wasNeutral || !isKnown(point)) break;
  }
  const maxLoss = Math.min(ceiling, drawn);
  return { point, locus, from: current.score, maxLoss, isMixed, wasNeutral };
}

/** Learns from a flip's score, and moves there if it may. */
export function judge(walk: Walk, flip: Flip, score: Score): void {
  const { costs, neutral, mixes } = walk;
  const { point, locus, from, isMixed } = flip;
  const loss = lossOf(from, score);
  if (isMixed && flip.wasNeutral) {
    mixes.all++;
    if (loss > 0) {
      mixes.harmful++;
      return neutral.clear();
    }
  }
  const isLate = compareScores(from, walk.current.score) !== 0;
  if (isLate && compareScores(score, walk.current.score) >= 0) {
    costs[locus] = Math.max(0, loss);
    if (loss < 0) walk.late.push(locus);
    return;
  }
  // After a mix, a gain may be due to any of the loci.
  costs[locus] = isMixed && loss < 0 ? 0 : Math.abs(loss);
  if (loss > 0 && loss >= flip.maxLoss && !isLate) return;
  const change = lossOf(walk.current.score, score);
  walk.current = { point, score };
  if (change === 0) return void neutral.add(locus);

  walk.lap.hasMoved = true;
  walk.stuckLaps = 0;
  if (change > 0) {
    // Whatever was lost made other flips dear too.
    for (let own = 0; own < costs.length; own++)
      if (own !== locus) costs[own] = Math.max(0, costs[own] - change);
  } else {
    if (change > -Infinity) noteGain(walk.tolerance, -change);
    neutral.clear();
    scale(costs, KEPT.gain);
  }
}

function endLap(walk: Walk): void {
  const { hasMoved, hasEvaluated } = walk.lap;
  walk.lap = { locus: 0, hasMoved: false, hasEvaluated: false };
  walk.idleLaps = hasEvaluated ? 0 : walk.idleLaps + 1;
  if (hasMoved) return cool(walk.tolerance);
  warm(walk.tolerance, walk.idleLaps);
  if (walk.mixes.harmful >= RUGGED * walk.mixes.all) scale(walk.costs, KEPT.drift);
  if (!hasEvaluated && walk.stuckLaps++ === 0) scale(walk.costs, KEPT.stuck);
}

/** Any change of the violation outweighs one of the fitness. */
function lossOf(from: Score, to: Score): number {
  if (from.violation === to.violation) return from.merit - to.merit;
  return to.violation > from.violation ? Infinity : -Infinity;
}

/** A flip that broke a constraint has no cost to scale, and is tried again. */
function scale(costs: Float64Array, share: number): void {
  for (let locus = 0; locus < costs.length; locus++)
    costs[locus] = costs[locus] === Infinity ? 0 : share * costs[locus];
}

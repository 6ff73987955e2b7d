import type { Random } from '@isoline/core';
import { anyOf, bestInAnyDirection, covers, marginOver, scaleOf, type Solution } from './front';

/** The solutions that children are made from. */
export interface Elite {
  /** None covers another. Until one is feasible, it is the one with the least violation. */
  front: Solution[];
  /** The latest that joined the front, or were drawn at random. They keep variety that the front has lost. */
  readonly recent: Solution[];
  /** Infeasible ones that would advance the front. The best feasible points often lie between them and it. */
  infeasible: Solution[];
  /** No two evaluations have differed yet, but for failures. */
  isFlat: boolean;
}

/** Of each list. The front's is lower where its points would have more than so many coordinates in all. */
const LIMITS = { front: 400, recent: 60, infeasible: 40, coordinates: 4_000_000 };
/** The shares of parents and of donors that are infeasible, where there are such. */
const INFEASIBLE_SHARE = { parents: 0.1, donors: 0.3 };
/** No one child earns more, in spans. */
export const MAX_GAIN = 0.1;

export const emptyElite = (): Elite => ({ front: [], recent: [], infeasible: [], isFlat: true });

export function drawParent({ front, recent, infeasible }: Elite, random: Random): Solution {
  return infeasible.length > 0 && random.fraction() < INFEASIBLE_SHARE.parents
    ? anyOf(infeasible, random)
    : bestInAnyDirection(front, scaleOf(front, recent, random), random);
}

export function drawDonor({ front, recent, infeasible }: Elite, random: Random): Solution {
  if (infeasible.length > 0 && random.fraction() < INFEASIBLE_SHARE.donors)
    return anyOf(infeasible, random);
  return anyOf(random.word() < 0 ? recent : front, random);
}

/** Returns how far the solution advances the front, from 0 to `MAX_GAIN`. */
export function admit(
  elite: Elite,
  solution: Solution,
  isFounder: boolean,
  random: Random,
): number {
  if (solution.violation === Infinity) return 0;
  const [first] = elite.front as (Solution | undefined)[];
  if (first && !isTied(first, solution)) elite.isFlat = false;
  const gain = advance(elite, solution, random);
  if (gain > 0 || isFounder) append(elite.recent, solution, LIMITS.recent);
  return gain;
}

const isTied = (one: Solution, other: Solution): boolean =>
  one.violation === other.violation &&
  (one.violation > 0 || (covers(one, other) && covers(other, one)));

function advance(elite: Elite, solution: Solution, random: Random): number {
  const { front, recent } = elite;
  const least = front.length > 0 ? front[0].violation : Infinity;
  if (solution.violation < least) {
    elite.front = [solution];
    return MAX_GAIN;
  }
  const index = front.findIndex((own) => least > 0 || covers(own, solution));
  if (index >= 0) {
    // A tie takes over, so that the search drifts across plateaus.
    if (isTied(front[index], solution)) front[index] = solution;
    return 0;
  }
  if (solution.violation > 0) {
    keepInfeasible(elite, solution);
    return 0;
  }
  const margin = marginOver(front, solution, scaleOf(front, recent, random));
  elite.infeasible = elite.infeasible.filter((own) => !covers(solution, own));
  elite.front = [...front.filter((own) => !covers(solution, own)), solution];
  thin(elite, random);
  return Math.min(MAX_GAIN, margin);
}

/** The violation counts as one more objective (Ray et al. 2009). */
function keepInfeasible(elite: Elite, solution: Solution): void {
  const beats = (one: Solution, other: Solution): boolean =>
    one.violation <= other.violation && covers(one, other);
  if (elite.infeasible.some((own) => beats(own, solution))) return;
  elite.infeasible = elite.infeasible.filter((own) => !beats(solution, own));
  append(elite.infeasible, solution, LIMITS.infeasible);
}

/** Of a front that is too large, those stay that win one of as many directions as it has room for. */
function thin(elite: Elite, random: Random): void {
  const { front, recent } = elite;
  const room = Math.min(LIMITS.front, Math.ceil(LIMITS.coordinates / front[0].point.length));
  if (front.length <= room) return;
  const scale = scaleOf(front, recent, random);
  elite.front = [
    ...new Set(Array.from({ length: room }, () => bestInAnyDirection(front, scale, random))),
  ];
}

function append(solutions: Solution[], solution: Solution, limit: number): void {
  if (solutions.push(solution) > limit) solutions.shift();
}

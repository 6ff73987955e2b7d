import type { Archive } from './archive';
import type { Genomes } from './encoding';
import type { MemberScores } from './member-scores';
import type { Offspring } from './offspring';
import type { Score } from './score';

/** A population as a strategy reads it. A member is known by its place, from 0 to `size − 1`. Nobody writes to the arrays. */
export interface Members {
  readonly size: number;
  readonly genomes: Genomes;
  /** Each member's row of `genomes`. */
  readonly rows: Int32Array;
  /** Each member's fitness, oriented so that larger is better. Under constraints, those who break one rank below all others. */
  readonly merit: Float64Array;
  /**
   * Where there are several: member after member, its objectives, oriented so that larger is better.
   * The merit is then its front and its crowding, as `ParetoSorter.order` gives them. Otherwise this is empty.
   */
  readonly objectives: Float64Array;
  /** With constraints or several objectives: each member's violation, 0 where it is feasible. Otherwise this is empty. */
  readonly violations: Float64Array;
  /** The evaluation at which each member was born, or 0 for a place that is still empty. */
  readonly bornAt: Float64Array;
  /** How many evaluations had been made when the present step began. A run that resumes in mid-step sees the same count. */
  readonly stepStart: number;
  /** The merit of the best member. */
  topMerit(): number;
  /** Each member's squared Euclidean distance to the centroid of all members. */
  squaredDistancesToCentroid(): Float64Array;
  /** Each member's rank, from 1 for the worst; equals share the mean of their ranks. */
  ranks(): Float64Array;
}

/** A population as a search reads it. The search writes only to the offspring. */
export interface SearchView extends Members {
  readonly offspring: Offspring;
  readonly evaluations: number;
  /** How many of the offspring are born and wait for their step to close. */
  readonly waiting: number;
  /** The last complete one: 0 is the first population. */
  readonly generation: number;
  /** The evaluation that completed the last generation. */
  readonly generationAt: number;
  /** Whether the first population is complete. */
  readonly isFounded: boolean;
  /** 1 or −1: fitness times this is merit, and the reverse. */
  readonly sign: number;
  /** The same for each objective. */
  readonly signs: Float64Array;
  /** With constraints or several objectives. Otherwise the merit says it all. */
  readonly scores: MemberScores | undefined;
  /** Among how many islands the places are divided: 1 in a run without islands. */
  readonly islandCount: number;
  /** In a run that evaluates no point twice. */
  readonly archive: Archive | undefined;
  memberScore(member: number): Score;
  childScore(child: number): Score;
}

export const emptyPlacesIn = ({ isFounded, bornAt }: SearchView): number[] =>
  isFounded ? [] : [...bornAt.keys()].filter((place) => bornAt[place] === 0);

import { compareScores, type Domain, type Random, type Score } from '@isoline/core';
import { type Cluster, clustersOf, distancesOf } from './linkage-tree';
import { addSolution, type Pyramid } from './pyramid';
import { type Patch, patched, singleChanges, type Solution } from './solution';

/** A solution on its way up: it climbs to a local optimum, and then mixes with each level in turn. */
export interface Climber {
  solution: Solution;
  score: Score;
  /** The level that it mixes with, or `CLIMBING`. */
  level: number;
  /** Whether it has gained in this lap of the climb, or at this level. */
  hasGained: boolean;
  /** What is left to try in this lap or at this level, last first. */
  patches: Patch[];
  clusters: Cluster[];
}

export interface Trial {
  readonly patch: Patch;
  readonly score: Score;
}

export const CLIMBING = -1;

export function startClimber(solution: Solution, score: Score, firstLap: Patch[]): Climber {
  return { solution, score, level: CLIMBING, hasGained: false, patches: firstLap, clusters: [] };
}

/** The next change to try, unless this lap or level has no more. A cluster takes its values from a donor that differs there. */
export function nextPatch(climber: Climber, pyramid: Pyramid, random: Random): Patch | undefined {
  const { solution, patches, clusters } = climber;
  if (patches.length > 0) return patches.pop();
  while (clusters.length > 0) {
    const loci = clusters.pop()!;
    const donors = pyramid[climber.level];
    const first = random.below(donors.length);
    for (let tries = 0; tries < donors.length; tries++) {
      const donor = donors[(first + tries) % donors.length];
      if (loci.some((locus) => donor[locus] !== solution[locus]))
        return { loci, values: loci.map((locus) => donor[locus]) };
    }
  }
  return undefined;
}

/** Starts another lap, or goes up a level. Returns false past the top. */
export function advance(
  climber: Climber,
  pyramid: Pyramid,
  domain: Domain,
  random: Random,
): boolean {
  const { solution, level, hasGained } = climber;
  climber.hasGained = false;
  if (level === CLIMBING && hasGained) {
    climber.patches = singleChanges(solution, domain, random);
    return true;
  }
  if (level === CLIMBING || hasGained) addSolution(pyramid, level + 1, solution);
  const donors = pyramid.at(++climber.level);
  if (!donors) return false;
  climber.clusters = clustersOf(distancesOf(donors, solution), domain.size, random).reverse();
  return true;
}

/**
 * Keeps the best of some changes to the same solution, if it is no worse. The others that gained are
 * tried again on top of it: the second best, then that with the third, and so on.
 */
export function keepBest(climber: Climber, trials: readonly Trial[]): void {
  const versus = ({ score }: Trial) => compareScores(score, climber.score);
  const [best, ...others] = trials.toSorted((one, other) => compareScores(one.score, other.score));
  if (versus(best) > 0) return;
  const union = new Map<number, number>();
  const unions = others
    .filter((trial) => versus(trial) < 0)
    .map(({ patch: { loci, values } }) => {
      loci.forEach((locus, index) => union.set(locus, values[index]));
      return { loci: [...union.keys()], values: [...union.values()] };
    });
  climber.patches.push(...unions.reverse());
  climber.hasGained ||= versus(best) < 0;
  climber.solution = patched(climber.solution, best.patch);
  climber.score = best.score;
}

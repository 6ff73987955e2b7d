import { compareScores, type Domain, type Score } from '@isoline/core';
import type { AsyncProposal } from '../async/async-optimizer';
import type { Climber } from './climber';
import { type Patch, patched, pointOf, type Solution } from './solution';

/** A climber that moves on while its trials are pending. */
export interface AsyncClimber extends Pick<
  Climber,
  'solution' | 'score' | 'hasGained' | 'patches'
> {
  /** Changes that gained on a solution that it has since left. They are tried again, all together. */
  gains: Patch[];
  /** Whether that is still to do. */
  hasNewGains: boolean;
}

export interface ClimbingTrial extends AsyncProposal {
  /** What was changed, and how: by one patch, or by several gains together. */
  readonly from: Pick<Climber, 'solution' | 'score'>;
  readonly patches: readonly Patch[];
}

/** The gains together if there are new ones, and otherwise the next change that changes something. */
export function nextTrial(
  climber: AsyncClimber,
  domain: Domain,
  nextPatch: () => Patch | undefined,
): ClimbingTrial | undefined {
  const { solution, score } = climber;
  climber.gains = climber.gains.filter((patch) => changes(patch, solution));
  const patches = climber.hasNewGains ? [...climber.gains] : [];
  climber.hasNewGains = false;
  while (patches.length === 0) {
    const patch = nextPatch();
    if (!patch) return undefined;
    if (changes(patch, solution)) patches.push(patch);
  }
  const point = pointOf(patches.reduce(patched, solution), domain);
  return { point, from: { solution, score }, patches };
}

/** Moves to a trial that is no worse than the climber is by now. Whichever gain that leaves behind is kept for another try. */
export function hear(climber: AsyncClimber, { from, patches }: ClimbingTrial, score: Score): void {
  const solution = patches.reduce(patched, from.solution);
  const isGain = compareScores(score, from.score) < 0;
  const versus = compareScores(score, climber.score);
  if (!isGain) {
    const failed = climber.gains.filter((patch) => patches.includes(patch));
    climber.gains = climber.gains.filter((patch) => !patches.includes(patch));
    // Gains that do not add up are tried one by one.
    if (patches.length > 1) climber.patches.push(...failed);
  } else if (versus >= 0) {
    keep(climber, patches);
  } else {
    climber.hasGained = true;
    const lost = differenceOf(from.solution, climber.solution);
    if (lost.loci.length > 0 && compareScores(climber.score, from.score) < 0) keep(climber, [lost]);
  }
  if (versus < 0 || (versus === 0 && !isGain)) Object.assign(climber, { solution, score });
}

function keep(climber: AsyncClimber, patches: readonly Patch[]): void {
  climber.gains.push(...patches.filter((patch) => !climber.gains.includes(patch)));
  climber.hasNewGains = true;
}

const changes = ({ loci, values }: Patch, solution: Solution): boolean =>
  loci.some((locus, index) => solution[locus] !== values[index]);

function differenceOf(from: Solution, to: Solution): Patch {
  const loci = [...from.keys()].filter((locus) => from[locus] !== to[locus]);
  return { loci, values: loci.map((locus) => to[locus]) };
}

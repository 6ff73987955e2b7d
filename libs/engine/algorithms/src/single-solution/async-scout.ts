import {
  compareScores,
  DistinctSampler,
  type Domain,
  type Random,
  type Score,
} from '@isoline/core';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from '../async/async-optimizer';
import { bestPlace, challenge } from '../async/places';
import type { Observation } from '../optimizer';
import { type AsyncClimber, type ClimbingTrial, hear, nextTrial } from '../p3/async-climbing';
import { shuffledLoci, solutionOf } from '../p3/solution';
import { MAX_SWITCH_BITS, PATIENCE, stretchOf } from './patcher';
import type { ScoutSettings } from './scout-evaluator';
import { perturbationSize } from './scouting';

interface Climb extends AsyncClimber {
  /** The loci that it flips, round and round, and how many it has tried since its last gain. */
  readonly loci: ArrayLike<number>;
  cursor: number;
  fruitless: number;
}

interface State {
  best?: Observation;
  /** Oldest first. A later one has a turn only when those before it wait for their last trials. */
  climbs: Climb[];
  /** For each locus, whether its last flip near the best left the merit as it was. */
  readonly isNeutral: Uint8Array;
  /** What is left of the evaluations for drift and for patches, since the last gain or climb on all loci. */
  driftBudget: number;
  patchBudget: number;
  stretches: number;
}

/** A point from which to climb on some loci. */
interface Start extends AsyncProposal {
  readonly loci: ArrayLike<number>;
}

interface Drift extends AsyncProposal {
  readonly plateau: Score;
}

type Asked = Start | Drift | (ClimbingTrial & { readonly climb: Climb });
type Context = AsyncContext<ScoutSettings, Asked>;

/** Drift gets so many evaluations a locus at a time. */
const DRIFT_LAPS = 2;

/** Scout's moves without its rounds: a worker that no climb can use drifts from the best, patches it or perturbs it. */
export const asyncScout: AsyncOptimizer<State, ScoutSettings, Asked> = {
  start(context) {
    const { domain, population } = context;
    const isNeutral = new Uint8Array(domain.size);
    const state: State = { climbs: [], isNeutral, driftBudget: 0, patchBudget: 0, stretches: 0 };
    const best = context.members()[bestPlace(population)] as Observation | undefined;
    if (best) this.tell!(state, { ...best, loci: [] }, best.score, context);
    return state;
  },

  ask(state, context) {
    const { domain, random, pending } = context;
    for (const climb of [...state.climbs]) {
      const trial = nextTrial(climb, domain, () => climb.patches.pop() ?? nextFlip(climb));
      if (trial) return { ...trial, climb };
      if (pending.some((asked) => 'climb' in asked && asked.climb === climb)) continue;
      state.climbs.splice(state.climbs.indexOf(climb), 1);
      if (climb.loci.length === domain.size) renewBudgets(state, context);
    }
    if (!state.best) return { point: domain.sample(random), loci: allLoci(context) };
    return drift(state, context) ?? patch(state, context) ?? perturb(state.best, context);
  },

  placeOf: (_, _asked, score, { population }) =>
    challenge(population, bestPlace(population), score),

  tell(state, asked, score, context) {
    const { domain } = context;
    const versus = state.best ? compareScores(score, state.best.score) : -1;
    state.patchBudget--;
    if ('climb' in asked) {
      noteNeutrality(state, asked, score);
      if (compareScores(score, asked.climb.score) < 0) asked.climb.fruitless = 0;
      hear(asked.climb, asked, score);
    } else if ('loci' in asked) {
      if (versus >= 0) begin(state, climbOf(asked, score, asked.loci, domain), domain);
    } else if (versus > 0 && compareScores(asked.plateau, state.best!.score) === 0) {
      // Each of these loci is neutral alone, but together they can harm.
      state.driftBudget = 0;
    }
    if (versus <= 0) state.best = { point: asked.point, score };
    if (versus >= 0) return;
    state.isNeutral.fill(0);
    renewBudgets(state, context);
    // A new best is climbed on all its loci, before anything else.
    const isClimbing = 'climb' in asked && asked.climb.loci.length === domain.size;
    state.climbs = [isClimbing ? asked.climb : climbOf(asked, score, allLoci(context), domain)];
  },
};

function renewBudgets(state: State, { domain: { size }, settings }: Context): void {
  state.driftBudget = DRIFT_LAPS * size;
  state.patchBudget = size * PATIENCE[settings.fields ? 'variables' : 'neighbours'];
}

function noteNeutrality(state: State, { from, patches }: ClimbingTrial, score: Score): void {
  const loci = patches.flatMap((patch) => patch.loci);
  if (loci.length === 1 && compareScores(from.score, state.best!.score) === 0)
    state.isNeutral[loci[0]] = +(compareScores(score, from.score) === 0);
}

const allLoci = ({ domain, random }: Context): Int32Array => shuffledLoci(domain.size, random);

function climbOf({ point }: Asked, score: Score, loci: ArrayLike<number>, domain: Domain): Climb {
  return {
    ...{ solution: solutionOf(point, domain), score, loci, cursor: 0, fruitless: 0 },
    ...{ hasGained: false, patches: [], gains: [], hasNewGains: false },
  };
}

/** Of the long climbs that have not had a turn, only the best waits for one. */
function begin(state: State, climb: Climb, { size }: Domain): void {
  const isWaiting = ({ cursor, loci }: Climb): boolean => cursor === 0 && 2 * loci.length > size;
  const rival = isWaiting(climb) ? state.climbs.find(isWaiting) : undefined;
  if (rival && compareScores(rival.score, climb.score) <= 0) return;
  state.climbs = [...state.climbs.filter((own) => own !== rival), climb];
}

function nextFlip(climb: Climb) {
  if (climb.fruitless++ >= climb.loci.length) return undefined;
  const locus = climb.loci[climb.cursor++ % climb.loci.length];
  return { loci: [locus], values: [1 - climb.solution[locus]] };
}

function randomized({ point }: Observation, loci: readonly number[], random: Random) {
  const copy = point.slice();
  for (const locus of loci) copy[locus] = random.below(2);
  return copy;
}

function drift(state: State, { random }: Context): Drift | undefined {
  const neutral = [...state.isNeutral.keys()].filter((locus) => state.isNeutral[locus]);
  if (neutral.length < 2 || state.driftBudget <= 0) return undefined;
  state.driftBudget--;
  return { point: randomized(state.best!, neutral, random), plateau: state.best!.score };
}

function patch(state: State, context: Context): Start | undefined {
  const { domain, random, settings } = context;
  // One perturbation at a time is enough, since a patch is the likelier to gain.
  const isPerturbing =
    state.climbs.some(({ loci }) => loci.length === domain.size) ||
    context.pending.some((asked) => 'loci' in asked && asked.loci.length === domain.size);
  if (!settings.patches || (state.patchBudget <= 0 && !isPerturbing)) return undefined;
  const stretch = stretchOf(state.stretches++, domain.size, random, settings.fields);
  // A switch is worth little until the rest suits it, so it is held while the rest is climbed.
  const isSwitch = settings.fields && stretch.length <= MAX_SWITCH_BITS;
  const loci = isSwitch ? allLoci(context).filter((locus) => !stretch.includes(locus)) : stretch;
  const point = randomized(state.best!, stretch, random);
  // Half of the patches have the whole stretch inverted.
  if (random.word() < 0) for (const locus of stretch) point[locus] = 1 - state.best!.point[locus];
  return { point, loci };
}

function perturb(best: Observation, context: Context): Start {
  const { size } = context.domain;
  const point = best.point.slice();
  const sampler = new DistinctSampler(size);
  sampler.reset();
  for (let flips = Math.min(size, perturbationSize(size)); flips > 0; flips--)
    point[sampler.draw(context.random)] ^= 1;
  return { point, loci: allLoci(context) };
}

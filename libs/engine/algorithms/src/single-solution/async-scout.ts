import { compareScores, DistinctSampler, type Domain, type Random, type Score } from '@isoline/core';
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
  /** What is left, since the best last gained, of the evaluations for drift and for patches. */
  driftBudget: number;
  patchBudget: number;
  stretches: number;
}

/** A drift, or a point from which to climb on some loci. */
interface Start extends AsyncProposal {
  readonly loci?: ArrayLike<number>;
}

type Asked = Start | (ClimbingTrial & { readonly climb: Climb });
type Context = AsyncContext<ScoutSettings, Asked>;

/** Scout's moves without its rounds: a worker that no climb can use drifts from the best, patches it or perturbs it. */
export const asyncScout: AsyncOptimizer<State, ScoutSettings, Asked> = {
  start(context) {
    const { domain, population } = context;
    const isNeutral = new Uint8Array(domain.size);
    const state: State = { climbs: [], isNeutral, driftBudget: 0, patchBudget: 0, stretches: 0 };
    const best = context.members()[bestPlace(population)] as Observation | undefined;
    if (best) this.tell!(state, best, best.score, context);
    return state;
  },

  ask(state, context) {
    const { domain, random, pending } = context;
    for (const climb of [...state.climbs]) {
      const trial = nextTrial(climb, domain, () => climb.patches.pop() ?? nextFlip(climb));
      if (trial) return { ...trial, climb };
      if (!pending.some((asked) => 'climb' in asked && asked.climb === climb))
        state.climbs.splice(state.climbs.indexOf(climb), 1);
    }
    if (!state.best) return { point: domain.sample(random), loci: allLoci(context) };
    return drift(state, context) ?? patch(state, context) ?? perturb(state.best, context);
  },

  placeOf: (_, _asked, score, { population }) =>
    challenge(population, bestPlace(population), score),

  tell(state, asked, score, context) {
    const { domain, settings } = context;
    const versus = state.best ? compareScores(score, state.best.score) : -1;
    state.patchBudget--;
    if ('climb' in asked) {
      const { climb, from, patches } = asked;
      const [{ loci }] = patches;
      if (patches.length === 1 && loci.length === 1 && compareScores(from.score, state.best!.score) === 0)
        state.isNeutral[loci[0]] = +(versus === 0);
      if (compareScores(score, climb.score) < 0) climb.fruitless = 0;
      hear(climb, asked, score);
    } else if (versus >= 0 && asked.loci) {
      begin(state, asked, score, asked.loci, domain);
    } else if (versus > 0) {
      // Each of these loci is neutral alone, but together they can harm.
      state.driftBudget = 0;
    }
    if (versus <= 0) state.best = { point: asked.point, score };
    if (versus >= 0) return;
    state.driftBudget = DRIFT_LAPS * domain.size;
    state.patchBudget = domain.size * PATIENCE[settings.fields ? 'variables' : 'neighbours'];
    // The best is climbed on all its loci, before anything else.
    const own = 'climb' in asked && asked.climb.loci.length === domain.size ? asked.climb : undefined;
    state.climbs = [own ?? climbOf(asked, score, allLoci(context), domain)];
  },
};

const DRIFT_LAPS = 2;

const allLoci = ({ domain, random }: Context): Int32Array => shuffledLoci(domain.size, random);

function climbOf({ point }: Start, score: Score, loci: ArrayLike<number>, domain: Domain): Climb {
  return {
    ...{ solution: solutionOf(point, domain), score, loci, cursor: 0, fruitless: 0 },
    ...{ hasGained: false, patches: [], gains: [], hasNewGains: false },
  };
}

/** Of the starting points that have arrived, only the best waits for its turn. */
function begin(state: State, start: Start, score: Score, loci: ArrayLike<number>, domain: Domain) {
  const last = state.climbs.at(-1);
  if (last?.cursor === 0) {
    if (compareScores(last.score, score) <= 0) return;
    state.climbs.pop();
  }
  state.climbs.push(climbOf(start, score, loci, domain));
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

function drift(state: State, { random }: Context): Start | undefined {
  const neutral = [...state.isNeutral.keys()].filter((locus) => state.isNeutral[locus]);
  if (neutral.length < 2 || state.driftBudget <= 0) return undefined;
  state.driftBudget--;
  return { point: randomized(state.best!, neutral, random) };
}

function patch(state: State, context: Context): Start | undefined {
  const { domain, random, settings } = context;
  if (!settings.patches || state.patchBudget <= 0) return undefined;
  const stretch = stretchOf(state.stretches++, domain.size, random, settings.fields);
  // A switch is worth little until the rest suits it, so it is held while the rest is climbed.
  const isSwitch = settings.fields && stretch.length <= MAX_SWITCH_BITS;
  const loci = isSwitch ? allLoci(context).filter((locus) => !stretch.includes(locus)) : stretch;
  return { point: randomized(state.best!, stretch, random), loci };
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

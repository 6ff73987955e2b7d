import type { Point, Score } from '@isoline/core';
import { type Neighbourhood, neighbourhoodsOf } from '../annealing/moves';
import type { AsyncOptimizer } from '../async/async-optimizer';
import { latinHypercube } from '../numerics/latin-hypercube';
import type { Optimizer, OptimizerContext, Proposal } from '../optimizer';
import { emptyCache, recall, remember, type ScoreCache } from '../score-cache';
import { admit, drawDonor, drawParent, type Elite, emptyElite, MAX_GAIN } from './elite';
import { anyOf, solutionOf } from './front';
import { mutated } from './mutation';
import { type OperatorContext, OPERATORS } from './operators';
import { choose, type Payoffs, reward, startPayoffs } from './payoffs';

/** One kind of change to one variable, with the variables that it applies to and what it has gained on each. */
interface Mutation {
  readonly neighbourhoods: readonly Neighbourhood[];
  readonly payoffs: Payoffs;
}

interface State {
  readonly elite: Elite;
  /** Those of the first sample that are still to ask for. */
  readonly founders: Point[];
  readonly mutations: readonly Mutation[];
  /** The neighbourhoods in which a change is usually small. */
  readonly small: readonly Neighbourhood[];
  /** The indices of the operators that apply. */
  readonly operators: readonly number[];
  /** Of the ways to make a child: the mutations, and then the operators. */
  readonly payoffs: Payoffs;
  /** The latest points that were asked for. */
  readonly seen: ScoreCache<true>;
  told: number;
}

/** A point that was drawn at random has no way, and only a mutation has a neighbourhood. */
interface Child extends Proposal {
  readonly way?: number;
  readonly neighbourhood?: number;
}

type Context = OptimizerContext<object>;

/** In tries of each. */
const MEMORY = { ways: 25, neighbourhoods: 5 };
/** This share of the children are mutants whatever they gain, since only mutation brings back a value that was lost. */
const MIN_MUTANTS = 0.15;
/** A child that has been seen is made again so many times, and then mutated up to so many. */
const RETRIES = { anew: 3, mutated: 16 };

function start(context: Context): State {
  const { domain, random, size } = context;
  const members = context.members();
  const all = neighbourhoodsOf(domain);
  const mutations = [...new Set(all.map(({ kind }) => kind))].map((kind) => {
    const neighbourhoods = all.filter((own) => own.kind === kind);
    const payoffs = startPayoffs(neighbourhoods.length, MAX_GAIN / 2, MEMORY.neighbourhoods);
    return { neighbourhoods, payoffs };
  });
  const operators = OPERATORS.flatMap(({ needs }, index) =>
    !needs || domain.coordinates.some(needs) ? [index] : [],
  );
  const elite = emptyElite();
  const seen = emptyCache<true>();
  for (const { point, score } of members) {
    admit(elite, solutionOf(point, score), true, random);
    remember(seen, domain.keyOf(point), true);
  }
  return {
    elite,
    founders: latinHypercube(domain, size - members.length, random),
    mutations,
    small: all.filter(
      ({ kind, start }) => kind !== 'redraw' || domain.coordinates[start].kind === 'choice',
    ),
    operators,
    payoffs: startPayoffs(mutations.length + operators.length, MAX_GAIN, MEMORY.ways),
    seen,
    told: members.length,
  };
}

function ask(state: State, { domain, random }: Context): Child {
  const { elite, small, seen, told } = state;
  const context: OperatorContext = {
    domain,
    random,
    told,
    donor: () => drawDonor(elite, random).point,
    mutate: (point) => mutated(point, anyOf(small, random), context),
  };
  let child = breed(state, context);
  for (let retries = 0; retries < RETRIES.anew + RETRIES.mutated; retries++) {
    if (!recall(seen, domain.keyOf(child.point))) break;
    child =
      retries < RETRIES.anew
        ? breed(state, context)
        : { ...child, point: context.mutate(child.point) };
  }
  remember(seen, domain.keyOf(child.point), true);
  return child;
}

function breed(state: State, context: OperatorContext): Child {
  const { elite, founders, mutations, operators, payoffs } = state;
  const { domain, random } = context;
  if (founders.length > 0 || elite.isFlat)
    return { point: founders.pop() ?? domain.sample(random) };
  const { point: parent } = drawParent(elite, random);
  const way =
    random.fraction() < MIN_MUTANTS ? random.below(mutations.length) : choose(payoffs, random);
  if (way >= mutations.length)
    return { point: OPERATORS[operators[way - mutations.length]].vary(parent, context), way };
  const neighbourhood = choose(mutations[way].payoffs, random);
  const point = mutated(parent, mutations[way].neighbourhoods[neighbourhood], context);
  return { point, way, neighbourhood };
}

function tell(state: State, child: Child, score: Score, { random }: Context): void {
  const { point, way, neighbourhood } = child;
  const gain = admit(state.elite, solutionOf(point, score), way === undefined, random);
  state.told++;
  if (way === undefined) return;
  reward(state.payoffs, way, gain);
  if (neighbourhood !== undefined) reward(state.mutations[way].payoffs, neighbourhood, gain);
}

export const asyncChebyshev: AsyncOptimizer<State, object, Child> = { start, ask, tell };

/** The first sample is asked for at once, in whole batches. */
export const chebyshevSearch: Optimizer<State & { asked: Child[] }> = {
  start: (context) => ({ ...start(context), asked: [] }),
  ask(state, context) {
    const { batch } = context.settings;
    const length = batch * Math.max(1, Math.ceil(state.founders.length / batch));
    return (state.asked = Array.from({ length }, () => ask(state, context)));
  },
  tell(state, observations, context) {
    observations.forEach(({ score }, index) => tell(state, state.asked[index], score, context));
  },
};

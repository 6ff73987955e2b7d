import type { Domain, Point } from '@isoline/core';
import { latinHypercube } from '../numerics/latin-hypercube';
import type { Observation, Optimizer, OptimizerContext } from '../optimizer';
import { emptyCache, recall, remember, type ScoreCache } from '../score-cache';
import { AcquisitionSearch } from './acquisition-search';
import { featuresOf } from './features';
import { priorOf } from './fit';
import { Kernel } from './kernel';
import { perturb } from './perturbation';
import { type Model, refit, surrogateOf } from './surrogate';
import { thin } from './thinning';
import { canModel } from './training-sets';

export interface State extends Model {
  /** What is left of the initial design. */
  readonly design: Point[];
  /** How many samples have come since the last fit. */
  unfitted: number;
  readonly seen: ScoreCache;
}

type Context = OptimizerContext<object>;

/** So many points of a batch are chosen by the acquisition. The rest are scattered around those. */
const MAX_BELIEVED = 32;
/** The model is fitted again when this share of its samples is new. */
const REFIT_SHARE = 0.08;
/** The share of the most samples that thinning leaves. */
const THINNED_SHARE = 0.9;

const designSize = ({ size }: Domain): number => Math.min(20, Math.max(8, size + 4));

/** The time of a step grows with the cube of this, and no further. */
export const maxSamples = ({ size }: Domain): number => Math.min(200, 40 + 20 * size);

/**
 * Jones, Schonlau and Welch (1998), "Efficient global optimization of expensive black-box functions":
 * spread a few points, then model all that was measured, and measure where the model promises most.
 */
export const bayesianOptimization: Optimizer<State> = {
  start(context) {
    const { domain, random, settings } = context;
    const members = context.members();
    const missing = designSize(domain) - members.length;
    const count = missing > 0 ? Math.max(missing, settings.batch) : 0;
    const design = latinHypercube(domain, count, random);
    const state: State = { design, samples: [], fits: {}, unfitted: 0, seen: emptyCache() };
    learn(state, members, context);
    return state;
  },

  ask(state, context) {
    const { domain, random, settings } = context;
    const points = state.design.splice(0, settings.batch);
    if (points.length < settings.batch && canModel(state.samples))
      acquire(state, points, settings.batch, Math.min(settings.batch, MAX_BELIEVED), context);
    while (points.length < settings.batch) points.push(domain.sample(random));
    return points.map((point) => ({ point }));
  },

  tell: learn,

  recommend(state, { domain }) {
    if (canModel(state.samples)) return surrogateOf(state, domain, 0).ranking[0];
    return state.samples.at(0)?.point ?? domain.first();
  },
};

/** Fills up a batch. The first `believed` of its points are taken to measure as predicted. */
export function acquire(
  state: State,
  points: Point[],
  batch: number,
  believed: number,
  { domain, random, settings: { noisy = false } }: Context,
): void {
  const surrogate = surrogateOf(state, domain, believed);
  const asked = new Set<number>();
  const isNew = (point: Point): boolean => {
    const key = domain.keyOf(point);
    return !asked.has(key) && (noisy || !recall(state.seen, key));
  };
  const search = new AcquisitionSearch(surrogate, domain, random, isNew);
  for (let place = 0; place < batch; place++) {
    if (place < believed) {
      points[place] ??= search.next() ?? domain.sample(random);
      surrogate.acquisition.believe(featuresOf(domain, points[place]));
    } else if (place >= points.length) {
      const near = perturb(points[place % believed], domain, random);
      points.push(isNew(near) ? near : domain.sample(random));
    }
    asked.add(domain.keyOf(points[place]));
  }
}

export function learn(state: State, observations: readonly Observation[], context: Context): void {
  const { domain, settings } = context;
  const { batch, noisy = false } = settings;
  for (const { point, score } of observations) {
    const key = domain.keyOf(point);
    if (!noisy && recall(state.seen, key)) continue;
    remember(state.seen, key, score);
    state.samples.push({ point, score, features: featuresOf(domain, point) });
    state.unfitted++;
    if (state.samples.length > maxSamples(domain)) {
      const kernel = new Kernel(state.fits.merit?.hyperparameters ?? priorOf(domain, noisy).means);
      state.samples = thin(state.samples, Math.round(THINNED_SHARE * maxSamples(domain)), kernel);
    }
  }
  const isDue = state.design.length < batch && state.unfitted > REFIT_SHARE * state.samples.length;
  if (isDue && canModel(state.samples)) {
    refit(state, domain, noisy);
    state.unfitted = 0;
  }
}

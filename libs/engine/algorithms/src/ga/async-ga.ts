import type { Members, Random } from '@isoline/core';
import { createSampler, SelectionPool } from '@isoline/selection';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from '../async/async-optimizer';
import { type GaSettings, selectionOn } from '../settings';
import { ascending, type MatingView, replacers } from './replacement';
import { childOf, founderOf } from './variation';

interface Child extends AsyncProposal {
  /** The loser of a tournament by the weights that chose the parents, who are gone when the child arrives. */
  readonly loser?: { readonly place: number; readonly bornAt: number };
}

type Context = AsyncContext<GaSettings, Child>;

/** The GA without a step to wait for, which is the steady-state one. Each scheme keeps its way of choosing who dies. */
export const asyncGa: AsyncOptimizer<undefined, GaSettings, Child> = {
  start: () => undefined,

  ask(_, context) {
    const { population, island, settings, random, weights } = context;
    if (!weights) return founderOf(context);
    const { index, first, members } = island;
    const pool = new SelectionPool(members);
    pool.open(weights, selectionOn(settings, index).threshold);
    const [mother, father] = drawParents(pool, context);
    const child = childOf(context, first + mother, first + father);
    const place = first + replaced('tournament', members, pool, random);
    return { ...child, loser: { place, bornAt: population.bornAt[place] } };
  },

  placeOf(_, { loser }, _score, { population, island: { first, members }, settings, random }) {
    if (settings.scheme === 'generational')
      return first + oldestButElites(members, settings.elites);
    const replacement = settings.scheme === 'paired' ? 'tournament' : settings.replacement;
    if (replacement === 'tournament' && loser && population.bornAt[loser.place] === loser.bornAt)
      return loser.place;
    // A new pool weighs by merit.
    return first + replaced(replacement, members, new SelectionPool(members), random);
  },
};

function drawParents(pool: SelectionPool, { island, settings, random }: Context): Int32Array {
  const { scheme } = settings;
  const selection = selectionOn(settings, island.index);
  const sampler = createSampler(
    pool,
    scheme === 'paired' ? { ...selection, sampler: 'tournament', tournamentSize: 2 } : selection,
  );
  const parents = new Int32Array(2);
  sampler.prepare();
  sampler.draw(random, parents.subarray(0, 1), 1);
  sampler.draw(random, parents.subarray(1), 1);
  return parents;
}

function replaced(
  replacement: GaSettings['replacement'],
  members: MatingView,
  pool: SelectionPool,
  random: Random,
): number {
  replacers[replacement](members, pool)(random, 1);
  return members.offspring.places[0];
}

function oldestButElites({ rows, merit, bornAt, size }: Members, elites: number): number {
  return rows
    .map((_, place) => place)
    .sort(ascending(merit, bornAt))
    .subarray(0, size - elites)
    .reduce((oldest, place) => (bornAt[place] < bornAt[oldest] ? place : oldest));
}

import { compareScores, type Members, NOBODY, type Score, type SearchView } from '@isoline/core';

/** The youngest among equals; `NOBODY` before the first birth. */
export function bestPlace({ merit, bornAt }: Members): number {
  let best = NOBODY;
  for (let place = 0; place < merit.length; place++)
    if (bornAt[place] > 0 && (best === NOBODY || versus(merit, bornAt, place, best) > 0))
      best = place;
  return best;
}

/** The oldest among equals. */
export const worstPlace = ({ merit, bornAt, rows }: Members): number =>
  rows.reduce((worst, _, place) => (versus(merit, bornAt, place, worst) < 0 ? place : worst), 0);

export const oldestPlace = ({ bornAt, rows }: Members): number =>
  rows.reduce((oldest, _, place) => (bornAt[place] < bornAt[oldest] ? place : oldest), 0);

/** The place, for a child that is no worse than the member there. */
export const challenge = (population: SearchView, place: number, score: Score): number =>
  compareScores(score, population.memberScore(place)) <= 0 ? place : NOBODY;

const versus = (merit: Float64Array, bornAt: Float64Array, one: number, other: number): number =>
  merit[one] - merit[other] || bornAt[one] - bornAt[other];

import type { Sampler, SelectionSettings } from '@isoline/core';
import type { Contest } from '../contest';
import { Duel, Tournament } from './tournament';
import { Roulette, UniversalSampling } from './wheel';

export function createSampler(
  contest: Contest,
  { sampler, tournamentSize }: SelectionSettings,
): Sampler {
  switch (sampler) {
    case 'roulette':
      return new Roulette(contest);
    case 'sus':
      return new UniversalSampling(contest);
    case 'tournament':
      return tournamentSize === 2 ? new Duel(contest) : new Tournament(contest, tournamentSize);
  }
}

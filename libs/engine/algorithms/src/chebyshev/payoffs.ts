import type { Random } from '@isoline/core';

/** For each of some options, fading sums of its tries and of what they gained. */
export interface Payoffs {
  readonly tries: Float64Array;
  readonly gains: Float64Array;
  readonly fade: number;
}

/** This share of the choices takes no heed of the gains. */
const EXPLORATION = 0.3;

/**
 * @param hope What each option is taken to have gained in one try.
 * @param memory About so many tries of each option count.
 */
export const startPayoffs = (options: number, hope: number, memory: number): Payoffs => ({
  tries: new Float64Array(options).fill(1),
  gains: new Float64Array(options).fill(hope),
  fade: 1 - 1 / (memory * options),
});

/** Probability matching (Goldberg 1990): an option is chosen in proportion to its gain a try. */
export function choose({ tries, gains }: Payoffs, random: Random): number {
  let total = 0;
  for (let option = 0; option < tries.length; option++) total += gains[option] / tries[option];
  if (!(total > 0) || random.fraction() < EXPLORATION) return random.below(tries.length);
  let option = tries.length - 1;
  for (let rest = total * random.fraction(); option > 0; option--)
    if ((rest -= gains[option] / tries[option]) < 0) break;
  return option;
}

export function reward({ tries, gains, fade }: Payoffs, option: number, gain: number): void {
  for (let each = 0; each < tries.length; each++) {
    tries[each] *= fade;
    gains[each] *= fade;
  }
  tries[option]++;
  gains[option] += gain;
}

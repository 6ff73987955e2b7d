import type { Commit, Sampled } from '@isoline/contracts';
import { distanceOf, FAILED, finite, type Population } from '@isoline/core';

/** Diversity is estimated from so many pairs, so that a sample costs little however large the population. */
const PAIRS = 32;

/** Penalties near the largest double have a finite sum on this scale. */
const SMALL = 1 / (1 << 21);

/** Each of the first 64 generations is sampled, and then 32 for every doubling of their number. */
export const isSampled = (generation: number): boolean =>
  generation % (1 << Math.max(0, 26 - Math.clz32(generation))) === 0;

/**
 * Most births can raise a hypervolume, so it is looked at after each of the first 256 evaluations and then
 * 128 times for every doubling of their number. Whether it is time to look, and it has risen since the last look.
 */
export function showsHypervolume({ evaluations, bestAt, bestMerit }: Population): boolean {
  const spacing = 1 << (32 - Math.clz32((evaluations - 1) >>> 8));
  return evaluations % spacing === 0 && bestAt > evaluations - spacing && bestMerit > 0;
}

export const samplesIn = ({
  events,
}: Pick<Commit, 'events'>): (Sampled & { evaluation: number })[] =>
  events.flatMap(({ evaluation, kind }) =>
    kind?.$case === 'sampled' ? [{ evaluation, ...kind.value }] : [],
  );

/** Of the fresh evaluations of a noisy run's best. */
export const meanOfFresh = (values: readonly number[]): number =>
  finite(values.reduce((sum, value) => sum + value / values.length, 0));

/** Of the feasible members whose evaluations have not failed. Nothing where there is none. */
export function sampleOf(population: Population): Sampled | undefined {
  const { generation, sign, merit, size, neutralBirths, offspring, front } = population;
  let [sum, smallSum, counted] = [0, 0, 0];
  for (let member = 0; member < size; member++) {
    if (merit[member] === FAILED) continue;
    if (offspring.constraintCount > 0 && population.memberScore(member).violation > 0) continue;
    sum += merit[member];
    smallSum += merit[member] * SMALL;
    counted++;
  }
  if (counted === 0) return undefined;
  const best = sign * population.topMerit();
  const mean = sign * (Number.isFinite(sum) ? sum / counted : finite(smallSum / counted / SMALL));
  return {
    generation,
    best: front?.hypervolume ?? best,
    mean: front?.hypervolume ?? mean,
    diversity: diversityOf(population),
    neutralBirths,
    helixAge: population.helixAge(),
  };
}

function diversityOf({ genomes, rows, size }: Population): number {
  const pairs = Math.min(PAIRS, size >> 1);
  let sum = 0;
  for (let pair = 0; pair < pairs; pair++)
    sum += distanceOf(genomes, rows[pair], rows[size - 1 - pair]);
  return sum / Math.max(1, pairs);
}

import type { Commit, IslandSample, Sampled } from '@isoline/contracts';
import { diversityOf, FAILED, finite, islandRanges, type Population } from '@isoline/core';

/** Penalties near the largest double have a finite sum on this scale. */
const SMALL = 1 / (1 << 21);

/** Each of the first 64 generations is sampled, and then 32 for every doubling of their number. */
export const isSampled = (generation: number): boolean =>
  generation % (1 << Math.max(0, 26 - Math.clz32(generation))) === 0;

/** Most births can raise a hypervolume, so it is looked at after each of the first 256 evaluations, and then 128 times for every doubling. */
export const lookSpacingAt = (evaluations: number): number =>
  1 << (32 - Math.clz32((evaluations - 1) >>> 8));

export function birthsUntilLook({ evaluations }: Population): number {
  const spacing = lookSpacingAt(evaluations + 1);
  return spacing - (evaluations % spacing);
}

/** Whether it is time to look, and the hypervolume has risen since the last look. */
export function showsHypervolume({ evaluations, bestAt, bestMerit }: Population): boolean {
  const spacing = lookSpacingAt(evaluations);
  return evaluations % spacing === 0 && bestAt > evaluations - spacing && bestMerit > 0;
}

type Sample = Omit<Sampled, 'islands'> & Partial<Pick<Sampled, 'islands'>>;

/** Without the list of islands, in a run that has none. */
export const plainSample = ({ islands, ...sample }: Sampled): Sample =>
  islands.length > 0 ? { ...sample, islands } : sample;

export const samplesIn = ({
  events,
}: Pick<Commit, 'events'>): (Sample & { evaluation: number })[] =>
  events.flatMap(({ evaluation, kind }) =>
    kind?.$case === 'sampled' ? [{ evaluation, ...plainSample(kind.value) }] : [],
  );

/** Of the fresh evaluations of a noisy run's best. */
export const meanOfFresh = (values: readonly number[]): number =>
  finite(values.reduce((sum, value) => sum + value / values.length, 0));

/** Nothing where no member is feasible. */
export function sampleOf(population: Population): Sampled | undefined {
  const { generation, size, neutralBirths, front, islandCount } = population;
  const fitness = fitnessAmong(population, 0, size);
  if (!fitness) return undefined;
  return {
    generation,
    best: front?.hypervolume ?? fitness.best,
    mean: front?.hypervolume ?? fitness.mean,
    frontSize: front?.size,
    diversity: diversityOf(population),
    neutralBirths,
    helixAge: population.helixAge(),
    islands:
      islandCount > 1
        ? islandRanges(population).map((range) => islandSampleOf(population, ...range))
        : [],
  };
}

function islandSampleOf(population: Population, first: number, end: number): IslandSample {
  const { genomes, helix, front } = population;
  const rows = population.rows.subarray(first, end);
  return {
    ...(!front && fitnessAmong(population, first, end)),
    diversity: diversityOf({ genomes, rows, size: rows.length }),
    helixAge: helix?.age(rows),
  };
}

/** Of the feasible members in a range of places whose evaluations have not failed, if there are any. */
function fitnessAmong(
  { sign, merit, scores }: Population,
  first: number,
  end: number,
): { best: number; mean: number } | undefined {
  let [top, sum, smallSum, counted] = [-Infinity, 0, 0, 0];
  for (let member = first; member < end; member++) {
    if (merit[member] === FAILED || (scores && scores.violations[member] > 0)) continue;
    if (merit[member] > top) top = merit[member];
    sum += merit[member];
    smallSum += merit[member] * SMALL;
    counted++;
  }
  if (counted === 0) return undefined;
  const mean = Number.isFinite(sum) ? sum / counted : finite(smallSum / counted / SMALL);
  return { best: sign * top, mean: sign * mean };
}

import { NOBODY } from '@isoline/core';
import type { History } from '@isoline/history';
import type { Descent, Lineage } from '@isoline/lab';
import { playThrough } from '@isoline/replay';
import { descentOf } from './descent';

/** Every step is listed up to this depth. Beyond it, so many of the steps to new heights, and so many evenly in time. */
const LISTED = 2000;

/** An individual, and the listed ones among its ancestors. Lines that die out are collected as garbage. */
interface Link {
  readonly descent: Descent;
  readonly listedBefore: Link | undefined;
  readonly isListed: boolean;
  readonly neutral: number;
  readonly better: number;
  readonly worse: number;
  readonly topMerit: number;
  readonly heights: number;
}

/** The best individual's ancestry, through the nearer parent of each birth. */
export async function lineageOf(history: History): Promise<Lineage> {
  const bestAt = (await history.last()).standing.best?.evaluation ?? 0;
  const spanOf = ({ evaluation }: Descent): number => Math.floor((LISTED * evaluation) / bestAt);
  let best: Link | undefined;
  const steps = playThrough(history, bestAt, (population) => {
    const { rows, childRows, offspring, sign } = population;
    const byRow = new Array<Link | undefined>(population.genomes.rows).fill(undefined);
    population.copyListeners.push((member, place) => (byRow[rows[place]] = byRow[rows[member]]));
    return {
      before(child) {
        const descent = descentOf(population, child);
        const parent = descent.parent === NOBODY ? undefined : byRow[rows[descent.parent]];
        const {
          neutral = 0,
          better = 0,
          worse = 0,
          topMerit = -Infinity,
          heights = 0,
        } = parent ?? {};
        const merit = sign * offspring.fitness[child];
        const isEarly = neutral + better + worse < LISTED;
        const isHeight = !isEarly && merit > topMerit && heights < LISTED;
        const link = (byRow[childRows[child]] = {
          descent,
          listedBefore: parent?.isListed ? parent : parent?.listedBefore,
          isListed: isEarly || isHeight || spanOf(descent) > spanOf(parent!.descent),
          neutral: neutral + +(descent.change === 'neutral'),
          better: better + +(descent.change === 'better'),
          worse: worse + +(descent.change === 'worse'),
          topMerit: Math.max(topMerit, merit),
          heights: heights + +isHeight,
        });
        if (descent.evaluation === bestAt) best = link;
      },
    };
  });
  for await (const _ of steps);

  const listed = [];
  for (let link = best; link; link = link.listedBefore) {
    const { evaluation, fitness, change, distance, isCrossed } = link.descent;
    listed.push({
      depth: link.neutral + link.better + link.worse,
      evaluation,
      fitness,
      change,
      distance,
      isCrossed,
    });
  }
  const { neutral = 0, better = 0, worse = 0 } = best ?? {};
  return { counts: { neutral, better, worse }, steps: listed.reverse() };
}

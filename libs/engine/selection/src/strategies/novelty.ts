import { type Strategy, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { limitsOfPairs, pairDistances } from '../pair-distances';

/**
 * Lehman and Stanley (2011), "Abandoning objectives": a member weighs its mean distance to its nearest
 * neighbours, whatever its fitness. Here the genome stands for the behaviour, and there is no archive.
 */
export const novelty: Strategy<{ neighbours: number }> = {
  name: 'novelty',
  defaults: { threshold: 'none', sampler: 'tournament' },
  needsGenomes: true,
  schema: z.strictObject({ neighbours: z._default(whole(1, 100), 15) }),
  validate: (space, size) => limitsOfPairs('novelty', space, size),
  weigh(members, { neighbours }) {
    const { size, merit } = members;
    const distances = pairDistances(members);
    const count = Math.min(neighbours, size - 1);
    /** In rising order. The first is the member itself. */
    const nearest = new Float64Array(count + 1);
    return merit.map((_, member) => {
      nearest.fill(Infinity);
      for (let at = member * size; at < (member + 1) * size; at++) {
        const distance = distances[at];
        if (distance >= nearest[count]) continue;
        let place = count;
        for (; place > 0 && nearest[place - 1] > distance; place--)
          nearest[place] = nearest[place - 1];
        nearest[place] = distance;
      }
      let sum = 0;
      for (let place = 1; place <= count; place++) sum += nearest[place];
      return sum / Math.max(1, count);
    });
  },
};

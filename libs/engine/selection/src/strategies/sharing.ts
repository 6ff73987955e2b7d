import { domainOf, exp, FAILED, finite, log, type Strategy } from '@isoline/core';
import * as z from 'zod/mini';
import { diameterOf, limitsOfPairs, pairDistances } from '../pair-distances';

/**
 * Goldberg and Richardson (1987), "Genetic algorithms with sharing for multimodal function optimization":
 * a member's fitness is divided by its niche count, the sum of 1 − (distance / radius)^alpha over the members
 * within the radius. A negative merit, such as a cost, is multiplied instead, so that a crowd always loses.
 */
export const sharing: Strategy<{ radius: number; alpha: number }> = {
  name: 'sharing',
  defaults: { threshold: 'none', sampler: 'tournament' },
  needsGenomes: true,
  schema: z.strictObject({
    /** As a share of the greatest distance in the space. */
    radius: z._default(z.number().check(z.gt(0), z.lte(1)), 0.1),
    alpha: z._default(z.number().check(z.gt(0)), 1),
  }),
  *validate(space, size) {
    if (!domainOf(space.encoding))
      yield {
        path: ['selection', 'strategy'],
        complaint: "is sharing, which needs genomes of one length, and this problem's vary.",
      };
    yield* limitsOfPairs('sharing', space, size);
  },
  weigh(members, { radius, alpha }) {
    const { size, merit } = members;
    const distances = pairDistances(members);
    const reach = radius * diameterOf(members);
    return merit.map((own, member) => {
      let niche = 0;
      for (let at = member * size; at < (member + 1) * size; at++) {
        if (distances[at] >= reach) continue;
        const share = distances[at] / reach;
        niche += 1 - (alpha === 1 || share === 0 ? share : exp(alpha * log(share)));
      }
      if (own >= 0) return own / niche;
      return own === FAILED ? own : finite(own * niche);
    });
  },
};

import { type Strategy } from '@isoline/core';
import * as z from 'zod/mini';

/**
 * Mühlenbein and Schlierkamp-Voosen (1993), "Predictive models for the breeder genetic algorithm":
 * the best share of the members breed, all alike. Those who tie at the cut share the places that are left.
 */
export const truncation: Strategy<{ share: number }> = {
  name: 'truncation',
  defaults: { threshold: 'none', sampler: 'roulette' },
  schema: z.strictObject({ share: z._default(z.number().check(z.gt(0), z.lte(1)), 0.5) }),
  weigh({ size, merit }, { share }) {
    const places = Math.max(1, Math.round(share * size));
    const cut = merit.toSorted()[size - places];
    let [above, tied] = [0, 0];
    for (let member = 0; member < size; member++) {
      above += +(merit[member] > cut);
      tied += +(merit[member] === cut);
    }
    return merit.map((own) => (own === cut ? (places - above) / tied : +(own > cut)));
  },
};

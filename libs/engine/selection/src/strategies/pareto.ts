import type { Strategy } from '@isoline/core';

/**
 * Deb, Pratap, Agarwal and Meyarivan (2002): the earlier front wins, and within a front the less crowded.
 * That is the members' own order where there are several objectives. With one, each fitness is a front.
 */
export const pareto: Strategy = {
  name: 'pareto',
  defaults: { threshold: 'none', sampler: 'tournament' },
  weigh: (members) => members.ranks(),
};

import { exp, FAILED, finite, type Strategy } from '@isoline/core';
import * as z from 'zod/mini';

const positive = z.optional(z.number().check(z.gt(0)));

/**
 * De la Maza and Tidor (1993), in their analysis of selection procedures: exp(fitness / temperature), so
 * that it does not matter where fitness has its zero. Without a temperature, the standard deviation of the
 * members' fitness serves, and its scale does not matter either.
 */
export const boltzmann: Strategy<{ temperature?: number; halfLife?: number }> = {
  name: 'boltzmann',
  defaults: { threshold: 'none', sampler: 'roulette' },
  schema: z.strictObject({ temperature: positive, halfLife: positive }),
  weigh(members, { temperature = deviationOf(members.merit), halfLife = Infinity }) {
    const cooled = temperature * exp((-Math.LN2 * members.stepStart) / halfLife);
    const top = members.topMerit();
    return members.merit.map((own) => {
      if (own === top) return 1;
      return own === FAILED ? 0 : exp(finite(own - top) / cooled);
    });
  },
};

/** Of the evaluations that did not fail. It is measured in units of their range, so that no square overflows. */
function deviationOf(merit: Float64Array): number {
  const values = merit.filter((own) => own !== FAILED);
  const min = values.reduce((least, own) => Math.min(least, own), Infinity);
  const range = values.reduce((most, own) => Math.max(most, finite(own - min)), 0);
  if (range === 0) return 0;
  const units = values.map((own) => finite(own - min) / range);
  const mean = units.reduce((sum, own) => sum + own, 0) / units.length;
  const squares = units.reduce((sum, own) => sum + (own - mean) * (own - mean), 0);
  return range * Math.sqrt(squares / units.length);
}

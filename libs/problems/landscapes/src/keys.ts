import { about, optional, whole } from '@isoline/core';
import { bits } from '@isoline/encodings';
import * as z from 'zod/mini';
import type { Space } from './family';

export const MAX_LOCI = 1_000_000;

/** Every kind of problem has it. */
export const seedKey = {
  seed: optional("Fixes the instance. Left out, it follows the run's seed.", whole(0)),
};

export const bitStringKeys = {
  n: about('The number of bits in a genome.', whole(1, MAX_LOCI)),
  ...seedKey,
};

export const fileKeys = (what: string) => ({
  file: about(
    `${what} A relative path starts at the spec's folder.`,
    z.string().check(z.minLength(1)),
  ),
  ...seedKey,
});

/** Where each locus adds a part to the fitness. */
export const bitsAsCases = ({ n }: { n: number }): Space => ({ ...maximizedBits({ n }), cases: n });

export const maximizedBits = ({ n }: { n: number }): Space => ({
  encoding: bits(n),
  loci: n,
  direction: 'maximize',
});

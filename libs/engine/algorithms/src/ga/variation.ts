import {
  type Conflict,
  domainOf,
  NOBODY,
  type SearchSpace,
  type SearchView,
  type Variation,
  type VariationSettings,
} from '@isoline/core';
import { countVariables, isBits, isVectors } from '@isoline/encodings';
import type * as z from 'zod/mini';
import type { AsyncContext, AsyncProposal } from '../async/async-optimizer';
import type { Settings } from '../settings';
import type { gaSchema } from './schema';

/** Past this many edits a proposal ends early, so that heavy mutation of long genomes stays in bounded memory. */
export const MAX_EDITS = 1 << 18;

/** @param usualRate Of crossover. */
export function resolveVariation(
  given: Pick<z.infer<typeof gaSchema>, 'crossover' | 'mutation'>,
  { encoding, loci }: SearchSpace,
  usualRate: number,
): VariationSettings {
  const domain = isVectors(encoding) ? domainOf(encoding) : undefined;
  const { kind = domain ? 'sbx' : 'one-point', rate = usualRate } = given.crossover ?? {};
  return {
    crossover: { kind, rate },
    mutation: {
      ...(domain ? { perVariable: 1 / countVariables(domain) } : { perBit: 1 / loci }),
      ...given.mutation,
    },
  };
}

export function* conflictsOfVariation(
  { encoding }: SearchSpace,
  { crossover, mutation }: VariationSettings,
): Generator<Conflict, void, void> {
  if (isVectors(encoding) && mutation.perBit !== undefined)
    yield {
      path: ['mutation', 'perBit'],
      complaint: 'needs bit strings, and this run has native variables. Set mutation.perVariable.',
    };
  if (isBits(encoding) && crossover.kind === 'sbx')
    yield {
      path: ['crossover', 'kind'],
      complaint: 'is sbx, which needs native variables, and this run has bits.',
    };
  if (isBits(encoding) && mutation.perVariable !== undefined)
    yield {
      path: ['mutation', 'perVariable'],
      complaint: 'needs native variables, and this run has bits. Set mutation.perBit.',
    };
}

export const variationOf = ({ genomes, archive }: SearchView, settings: Settings): Variation =>
  genomes.variation(settings, settings.noisy ? undefined : archive);

export function founderOf(context: AsyncContext<object>): AsyncProposal {
  const { population, settings, random } = context;
  const point = context.pointFrom(NOBODY, NOBODY, (edits) =>
    variationOf(population, settings).createFounder(random, edits),
  );
  return { point, mother: NOBODY };
}

export function childOf(
  context: AsyncContext<object>,
  mother: number,
  father: number,
): AsyncProposal {
  const { population, settings, random } = context;
  const { rows } = population;
  let isCrossed = false;
  const point = context.pointFrom(mother, father, (edits) => {
    isCrossed = variationOf(population, settings).breed(random, edits, rows[mother], rows[father]);
  });
  return { point, mother, father: isCrossed ? father : NOBODY };
}

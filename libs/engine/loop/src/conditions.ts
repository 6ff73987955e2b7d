import type { Condition, Settings } from '@isoline/algorithms';
import { diversityOf, type Population } from '@isoline/core';
import { helixLandmarks } from '@isoline/encodings';

/**
 * Whether a rule is due as a step closes.
 * @param stepStart How many evaluations had been made when the step began.
 * @param isNew The rule has seen no step before, so a stagnation that is already long counts.
 */
export function isDue(
  { stagnation, improved, diversityBelow, helix }: Condition,
  population: Population,
  { mutation }: Settings,
  stepStart: number,
  isNew: boolean,
): boolean {
  const { evaluations, bestAt, generation, generationAt } = population;
  if (improved) return bestAt > stepStart;
  if (stagnation)
    return evaluations - bestAt >= stagnation && (isNew || stepStart - bestAt < stagnation);
  if (generationAt !== evaluations) return false;
  if (helix === undefined) return diversityOf(population) < diversityBelow!;
  return helix === 'mature' || helix === 'old'
    ? generation >= helixLandmarks(mutation.perBit!, 1, 1)[helix]
    : population.helixAge()! >= (helix === 'half' ? 0.5 : helix);
}

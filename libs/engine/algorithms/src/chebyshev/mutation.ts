import { type Domain, exp, log, type Point, type Random } from '@isoline/core';
import { applyMove, drawMove, type Neighbourhood } from '../annealing/moves';
import { normal } from '../numerics/normal';

/** Of a step, as a share of a variable's scale. The least falls as evaluations add up. */
const STEP = { max: 0.5, min: 0.005, minTimesEvaluations: 5 };

export interface MutationContext {
  readonly domain: Domain;
  readonly random: Random;
  /** How many scores the search has been told. */
  readonly told: number;
}

/** Every order of magnitude is as likely, so no step has to be learnt. */
export function drawStep({ random, told }: MutationContext): number {
  const min = Math.min(STEP.min, STEP.minTimesEvaluations / told);
  return min * exp(random.fraction() * log(STEP.max / min));
}

/** A copy of the point, in which one variable has changed, if it has another value. */
export function mutated(point: Point, where: Neighbourhood, context: MutationContext): Point {
  const { domain, random } = context;
  const { kind, start } = where;
  if (kind !== 'nudge' && kind !== 'redraw')
    return applyMove([where], drawMove([where], 0, point, domain, random), point);
  const coordinate = domain.coordinates[start];
  const { min, max } = coordinate;
  const value = point[start];
  if (coordinate.kind === 'choice')
    return point.with(start, (value + 1 + random.below(max)) % (max + 1));
  const unit = domain.toUnit(start, value);
  const target = kind === 'redraw' ? random.fraction() : unit + drawStep(context) * normal(random);
  const moved = domain.fromUnit(start, target);
  if (moved !== value || coordinate.kind === 'real' || min === max) return point.with(start, moved);
  // A whole number moves by one at least.
  return point.with(start, value === min || (target > unit && value < max) ? value + 1 : value - 1);
}

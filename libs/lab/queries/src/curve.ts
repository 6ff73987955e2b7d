import type { Curve, Standing } from '@isoline/contracts';
import type { History, Improvement } from '@isoline/history';

/** Not every rise of a hypervolume is an event, so the latest may be only in the standing. */
export function unrecordedRise({ front, best }: Standing, recorded = -Infinity): Improvement[] {
  const hasRisen = front !== undefined && front.size > 0 && front.hypervolume > recorded;
  return hasRisen ? [{ evaluation: best!.evaluation, fitness: front.hypervolume }] : [];
}

/** A run's improvements, in columns. */
export async function curveOf(history: History): Promise<Curve> {
  const curve: Curve = { evaluations: [], fitness: [] };
  const add = ({ evaluation, fitness }: Improvement): void => {
    curve.evaluations.push(evaluation);
    curve.fitness.push(fitness);
  };
  for await (const improvement of history.improvements()) add(improvement);
  unrecordedRise((await history.last()).standing, curve.fitness.at(-1)).forEach(add);
  return curve;
}

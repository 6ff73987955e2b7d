import { pointOfText, textOfPoint, vectors } from '@isoline/encodings';
import type { Space } from '../family';
import type { Variable, Variables } from './schema';
import { VariableSpace } from './variable-space';

/** Variables as they are, in a vector. */
export function nativeSpace(
  variables: Variables,
  { isTour = false } = {},
): Omit<Space, 'direction'> {
  const distinct = Object.entries(variables).map(([name, own]): [string, Variable] => [
    name,
    own.type === 'choice' ? { ...own, values: [...new Set(own.values)] } : own,
  ]);
  const space = new VariableSpace(Object.fromEntries(distinct), isTour);
  return {
    encoding: vectors(space.domain),
    loci: space.domain.size,
    variables: {
      declared: variables,
      decode: (genome) => ({ variables: space.valuesOf(pointOfText(genome)) }),
      valuesOf: (point) => space.valuesOf(point),
      encode: (values) => textOfPoint(space.pointOf(values)),
    },
  };
}

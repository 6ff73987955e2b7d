import { InputError } from '@isoline/core';
import type { Assignments } from './schema';

const DEEPEST_PATH = 8;

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy with each dotted path set, in order, or taken away where the value is null. */
export function assign(target: unknown, assignments: Assignments): unknown {
  return Object.entries(assignments).reduce((result, [path, value]) => {
    const keys = path.split('.');
    if (keys.length > DEEPEST_PATH || keys.includes('') || keys.includes('__proto__')) {
      throw new InputError(
        `${JSON.stringify(path.slice(0, 100))} is not the path of a setting, as selection.strategy is.`,
      );
    }
    return withValue(result, keys, value);
  }, target);
}

function withValue(target: unknown, [key, ...rest]: string[], value: unknown): unknown {
  const copy = { ...(isMap(target) ? target : {}) };
  if (rest.length > 0) copy[key] = withValue(copy[key], rest, value);
  else if (value === null) delete copy[key];
  else copy[key] = value;
  return copy;
}

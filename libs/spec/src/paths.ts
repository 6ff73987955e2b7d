import { resolve } from 'node:path';
import { isMap } from './values';

/** A strategy with such a name is a module, in JavaScript or Python. */
export const isModule = (strategy: string): boolean => /\.([cm]?js|py)$/i.test(strategy);

/**
 * A copy of a spec, a study or a `set`, in which users' code no longer depends on the working folder:
 * each strategy's module has its whole path, and a command or a module has its `folder`.
 */
export function resolvePaths<Value>(value: Value, folder: string, key = '', depth = 0): Value {
  if (depth > 8 || key === 'variables' || key === 'start') return value;
  if (typeof value === 'string')
    return (
      /(^|\.)strategy$/.test(key) && isModule(value) ? resolve(folder, value) : value
    ) as Value;
  if (Array.isArray(value))
    return value.map((item: unknown) => resolvePaths(item, folder, key, depth + 1)) as Value;
  if (!isMap(value)) return value;
  const { kind, folder: given = '.' } = value;
  if (key === 'problem' && (kind === 'command' || kind === 'module') && typeof given === 'string')
    return { ...value, folder: resolve(folder, given) };
  return Object.fromEntries(
    Object.entries(value).map(([name, own]) => [name, resolvePaths(own, folder, name, depth + 1)]),
  ) as Value;
}

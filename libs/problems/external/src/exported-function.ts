import { pathToFileURL } from 'node:url';
import { messageOf, RunFailure } from '@isoline/core';

type Exported = (...input: never[]) => unknown;

/** A module's default export, or its only function. @param version A module is loaded anew for each. */
export async function exportedFunction(path: string, version = ''): Promise<Exported> {
  const exports = (await import(`${pathToFileURL(path).href}?${version}`).catch(
    (error: unknown) => {
      throw new RunFailure(`${path} cannot be loaded: ${messageOf(error)}`);
    },
  )) as Record<string, unknown>;
  const isFunction = (value: unknown): value is Exported => typeof value === 'function';
  const functions = new Set(Object.values(exports).filter(isFunction));
  if (isFunction(exports.default)) return exports.default;
  if (functions.size === 1) return [...functions][0];
  throw new RunFailure(
    `${path} must export a function as its default, and exports ${Object.keys(exports).join(', ') || 'nothing'}.`,
  );
}

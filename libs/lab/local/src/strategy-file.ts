import { fileURLToPath } from 'node:url';
import type { Strategy } from '@isoline/core';
import { exportedFunction, PythonStrategy } from '@isoline/external';
import { INPUT_FIELDS, strategyInputOf, type WeightFunction, weighWith } from '@isoline/selection';
import { versionOf } from './user-code';

/** A user's strategy, in JavaScript or Python. Its calls throw `RunFailure` where the file is at fault. */
export interface StrategyFile {
  /** The file's hash. */
  readonly version: string;
  /** Finds out early what the first call of `weigh` would. */
  load(): Promise<unknown>;
  weigh(...input: Parameters<Strategy['weigh']>): Promise<Float64Array>;
  close(): Promise<void>;
}

/** @param path A whole path. */
export function openStrategy(path: string): StrategyFile {
  const version = versionOf([path]);
  return { version, ...(/\.py$/i.test(path) ? inPython(path) : inJavaScript(path, version)) };
}

function inJavaScript(path: string, version: string): Omit<StrategyFile, 'version'> {
  let loaded: Promise<unknown> | undefined;
  const load = (): Promise<unknown> => (loaded ??= exportedFunction(path, version));
  return {
    load,
    weigh: async (...input) => weighWith((await load()) as WeightFunction, ...input),
    close: () => Promise.resolve(),
  };
}

function inPython(path: string): Omit<StrategyFile, 'version'> {
  // The build puts the host beside this file's bundle.
  const host = fileURLToPath(new URL('strategy_host.py', import.meta.url));
  const python = new PythonStrategy(host, path, INPUT_FIELDS);
  return {
    load: () => python.load(),
    weigh: (members, params, problem) => python.weigh(strategyInputOf(members, problem), params),
    close: () => python.close(),
  };
}

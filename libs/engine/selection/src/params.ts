import type { Strategy, StrategyChoice, StrategyParams } from '@isoline/core';
import { strategies } from './strategies';

/** As a run stores them: with a built-in strategy's defaults, or nothing where it has no use for any. Wrong ones stay, for validation to name. */
export function resolveParams(
  name: string,
  given: StrategyParams = {},
): StrategyParams | undefined {
  const defaults = strategies.get(name)?.schema?.parse({});
  return defaults || Object.keys(given).length > 0 ? { ...defaults, ...given } : undefined;
}

/**
 * The built-in strategy that a run's settings name. One with a schema always has its params stored, so settings
 * without them come from a release that lacked it, and name a user's service.
 */
export function builtInOf({ strategy: name, params }: StrategyChoice): Strategy | undefined {
  const strategy = strategies.get(name);
  return strategy?.schema && !params ? undefined : strategy;
}

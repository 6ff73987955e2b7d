import { NO_PARAMS, type StrategyParams } from '@isoline/core';
import { strategies } from './strategies';

/** As a run stores them: with a built-in strategy's defaults, or nothing where there are none. Wrong ones stay, for validation to name. */
export function resolveParams(name: string, given = NO_PARAMS): StrategyParams | undefined {
  const params = { ...strategies.get(name)?.schema?.parse({}), ...given };
  return Object.keys(params).length > 0 ? params : undefined;
}

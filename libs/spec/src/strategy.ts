import type { StrategyChoice } from '@isoline/core';
import { strategies } from '@isoline/selection';
import * as z from 'zod/mini';
import { assign } from './assign';
import { refuse } from './issues';
import type { Assignments } from './schema';
import { validate } from './validate';
import { valueAt } from './values';

/** Throws `SpecError` where a built-in strategy does not take these params. Those of a user's strategy are its own to check. */
export function checkParams({ strategy: name, params = {} }: StrategyChoice): void {
  const strategy = strategies.get(name);
  const given = Object.keys(params);
  if (!strategy || given.length === 0) return;
  const { schema } = strategy;
  if (!schema || Object.keys(schema.shape).length === 0)
    refuse(['selection', 'params'], `has ${given.join(', ')}, and ${name} takes none.`);
  validate(z.object({ selection: z.object({ params: schema }) }), { selection: { params } });
}

/** Settings after a change. Params belong to their strategy, so a swap to another leaves them behind. */
export function changed(settings: unknown, set: Assignments): unknown {
  const [path, params] = ['selection.strategy', 'selection.params'];
  const leavesParams =
    path in set && set[path] !== valueAt(settings, path) && valueAt(settings, params) !== undefined;
  return assign(leavesParams ? assign(settings, { [params]: null }) : settings, set);
}

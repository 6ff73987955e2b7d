import type { SamplerName, SelectionSettings } from '@isoline/core';
import { resolveParams, strategies } from '@isoline/selection';
import type * as z from 'zod/mini';
import type { GaSettings } from '../settings';
import type { gaSchema } from './schema';

type Given = z.infer<typeof gaSchema>;

/** The run's selection and its islands, with every default filled in. A single island is the population. */
export function resolveSelections(
  { selection: given, islands }: Given,
  usualStrategy: string,
  customSampler: SamplerName,
): Pick<GaSettings, 'selection' | 'islands'> {
  const runStrategy = given?.strategy ?? usualStrategy;
  function resolve(entry: Given['selection'] = {}): SelectionSettings {
    const { strategy = runStrategy, tournamentSize = 2, ...rest } = { ...given, ...entry };
    const usual = strategies.get(strategy)?.defaults;
    const { threshold = usual?.threshold ?? 'none', sampler = usual?.sampler ?? customSampler } =
      rest;
    // The run's params belong to the run's strategy.
    const params = resolveParams(strategy, (strategy === runStrategy ? rest : entry).params);
    return { strategy, threshold, sampler, tournamentSize, ...(params && { params }) };
  }

  if (!islands || islands.count === 1) return { selection: resolve(islands?.selection?.[0]) };
  const { count, topology = 'ring', every = 10, migrants = 1 } = islands;
  const selection = islands.selection?.slice(0, count).map(resolve);
  return {
    selection: resolve(),
    islands: { count, topology, every, migrants, ...(selection && { selection }) },
  };
}

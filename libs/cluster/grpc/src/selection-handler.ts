import type { SelectionServiceDefinition } from '@isoline/contracts';
import type { Strategy } from '@isoline/core';
import { packDoubles } from './packing';
import { inputOf, type Needs, Storages } from './population-wire';
import type { Implementation } from './server';

export type ServedStrategy = Needs & {
  readonly version: string;
  weigh(...input: Parameters<Strategy['weigh']>): Float64Array | Promise<Float64Array>;
};

/** The selection service, for whatever strategies `find` has. */
export function selectionHandler(
  find: (name: string) => ServedStrategy,
  onWeighed?: (strategy: string, members: number, populations: number) => void,
): Implementation<SelectionServiceDefinition> {
  const storages = new Storages();
  return {
    describe({ strategy }) {
      const { name, version, needsGenomes = false } = find(strategy);
      return Promise.resolve({ name, version, needsGenomes });
    },
    async weigh(request) {
      const strategy = find(request.strategy);
      const weights = [];
      for (const sent of request.populations) {
        const storage = storages.for(strategy, sent);
        const given = strategy.weigh(...inputOf(sent, storage));
        const values = given instanceof Promise ? await storages.hold(storage, given) : given;
        weights.push({ values: packDoubles(values) });
        onWeighed?.(strategy.name, storage.rows.length, 1);
      }
      return { weights, version: strategy.version };
    },
  };
}

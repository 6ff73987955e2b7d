import { EvaluationServiceDefinition, SelectionServiceDefinition } from '@isoline/contracts';
import type { Worker } from '@isoline/external';
import { type WeightFunction, weighWith } from '@isoline/selection';
import { selectionHandler, type ServedStrategy } from './selection-handler';
import { ServedEvaluator } from './served-evaluator';
import { listen, type ListenOptions, type Server } from './server';

interface Identity {
  readonly name: string;
  readonly version: string;
}

export const serveSelection = (
  listening: ListenOptions,
  strategy: ServedStrategy,
): Promise<Server> =>
  listen(listening, [SelectionServiceDefinition, selectionHandler(() => strategy)]);

export const serveStrategy = (
  listening: ListenOptions,
  { weigh, ...identity }: Identity & { needsGenomes: boolean; weigh: WeightFunction },
): Promise<Server> =>
  serveSelection(listening, { ...identity, weigh: (...input) => weighWith(weigh, ...input) });

export async function serveEvaluator(
  listening: ListenOptions,
  {
    name,
    version,
    createWorker,
    workers,
    timeout,
  }: Identity & { createWorker: () => Worker; workers: number; timeout?: number },
): Promise<Server> {
  const evaluator = new ServedEvaluator(createWorker, workers, timeout);
  const server = await listen(listening, [
    EvaluationServiceDefinition,
    {
      describe: () => Promise.resolve({ name, version, workers, keys: evaluator.keys }),
      evaluate: async ({ candidates }, { signal }) => ({
        fitness: await Promise.all(candidates.map((batch) => evaluator.answer(batch, signal))),
        version,
      }),
    },
  ]);
  return {
    address: server.address,
    async close(options) {
      const closed = server.close(options);
      evaluator.dropWaiting();
      await closed;
      await evaluator.close();
    },
  };
}

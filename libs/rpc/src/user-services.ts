import { EvaluationServiceDefinition, SelectionServiceDefinition } from '@isoline/contracts';
import type { Worker } from '@isoline/evaluators';
import { weighWith, type WeightFunction } from '@isoline/selection';
import { answering } from './answering';
import { listen, type Listening, type Server } from './server';
import { weighing } from './weighing';

interface Identity {
  readonly name: string;
  readonly version: string;
}

export function serveStrategy(
  listening: Listening,
  { weigh, ...identity }: Identity & { needsGenomes: boolean; weigh: WeightFunction },
): Promise<Server> {
  return listen(listening, [
    SelectionServiceDefinition,
    weighing(() => ({ ...identity, weigh: (population) => weighWith(weigh, population) })),
  ]);
}

export async function serveEvaluator(
  listening: Listening,
  {
    name,
    version,
    hire,
    workers,
    timeout,
  }: Identity & { hire: () => Worker; workers: number; timeout?: number },
): Promise<Server> {
  const evaluator = answering(hire, workers, timeout);
  const server = await listen(listening, [
    EvaluationServiceDefinition,
    {
      describe: () => Promise.resolve({ name, version }),
      evaluate: async ({ candidates }, { signal }) => ({
        fitness: await Promise.all(candidates.map((own) => evaluator.answer(own, signal))),
        version,
      }),
    },
  ]);
  return { address: server.address, close: () => server.close().then(evaluator.close) };
}

import { EvaluationServiceDefinition } from '@isoline/contracts';
import { Pool } from '@isoline/evaluators';
import type { Host } from '@isoline/lab';
import { evaluateOwn } from '@isoline/lab/inside';
import {
  type Bus,
  destinationOf,
  queueLauncher,
  type Registry,
  type Settings,
} from '@isoline/platform';
import { candidatesToWire, connect, outcomesFromWire } from '@isoline/rpc';
import { clusterCheck } from './cluster-check';

export const clusterHost = (bus: Bus, registry: Registry, settings: Settings): Host => ({
  launcher: queueLauncher(bus),
  check: async () => clusterCheck(await registry.all()),
  // A cluster reads no path.
  anchor: (value) => value,

  async evaluate(plan, genomes) {
    const { name } = plan.setup.problem as { name: string };
    const service = (await registry.all()).find((registered) => registered.name === name)!;
    const client = connect(
      EvaluationServiceDefinition,
      `The evaluator ${name}`,
      destinationOf(service, settings),
    );
    const pool = new Pool(
      () => ({
        async ask(candidates) {
          const { fitness } = await client.evaluate(
            { candidates: [candidatesToWire(candidates)] },
            { seconds: 86_400 },
          );
          return outcomesFromWire(fitness[0], candidates.length);
        },
        close: () => Promise.resolve(),
      }),
      1,
      Infinity,
    );
    return evaluateOwn(plan, genomes, pool).finally(() => client.close());
  },
});

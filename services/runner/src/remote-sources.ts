import { type Members, type ProblemView, RunFailure } from '@isoline/core';
import { packGenomes } from '@isoline/grpc';
import { isBuiltIn, problemViewOf, spaceOf } from '@isoline/landscapes';
import type { DriveTrace } from '@isoline/observability';
import { landscapeOf, localDriverOf, readData } from '@isoline/replay';
import {
  externalSources,
  localSources,
  type Run,
  type RunWriter,
  type Sources,
} from '@isoline/runtime';
import { strategies } from '@isoline/selection';
import { RetryState } from './retry-state';
import type { ServiceClients } from './service-clients';
import { ServicePool } from './service-pool';

const MAX_CANDIDATE_BYTES = 1 << 20;

let nextShard = 0;

/** One run's weights and fitness, through the services. While one of them is down, the run waits and says why. */
export async function remoteSources(
  writer: RunWriter,
  run: Run,
  clients: ServiceClients,
): Promise<Sources> {
  const { setup } = run;
  const { problem } = setup;
  const { trace } = writer;
  const retries = new RetryState();
  const data = (): Promise<Uint8Array> => readData(writer.store, writer.id, setup);
  const json = JSON.stringify(problem);
  const genomeBytes = Math.ceil(spaceOf(problem).loci / 8);
  const shard = nextShard++;

  // Only a landscape knows the cases, so a runner builds its own for a strategy that reads them.
  let view: ProblemView | undefined;
  async function casesOf(members: Members): Promise<Float64Array | undefined> {
    if (!spaceOf(problem).cases) return undefined;
    view ??= problemViewOf(problem, landscapeOf(problem, await data()));
    return view.casesOf?.(members);
  }

  const weigh: Sources['weigh'] = ({ strategy, params }, population, isWanted) =>
    retries.call('', isWanted, async () => {
      const client = retries.watch(await clients.strategy(strategy), strategy);
      const cases = strategies.get(strategy)?.needsCases ? await casesOf(population) : undefined;
      const request = { population, params, cases, problem: json, genomeBytes, trace, shard };
      const { result: values, version } = await client.ask(request);
      return {
        values,
        onUse: client.isBuiltIn ? undefined : () => run.consult('strategy', strategy, version),
      };
    });

  async function sources(): Promise<Sources> {
    if (problem.kind === 'service') {
      const pool = new ServicePool(problem.name, writer, run, clients, retries);
      return externalSources(writer, run, pool, weigh);
    }
    if (!isBuiltIn(problem))
      throw new RunFailure(
        `This run's problem is a ${problem.kind}, and a cluster runs no code that a spec names.`,
      );
    if (setup.placement === 'inline')
      return localSources(localDriverOf(run.engine, setup, await data()), weigh);
    const evaluate = throughEvaluationService(json, data, clients, retries, trace, shard);
    return {
      maxCandidates: Math.ceil(MAX_CANDIDATE_BYTES / genomeBytes),
      weigh,
      evaluate,
    };
  }

  return { ...(await sources()), waitsFor: () => retries.waitsFor };
}

function throughEvaluationService(
  problem: string,
  data: () => Promise<Uint8Array>,
  clients: ServiceClients,
  retries: RetryState,
  trace: DriveTrace | undefined,
  shard: number,
): Sources['evaluate'] {
  async function generate(data: Uint8Array): Promise<string> {
    const options = { seconds: 300, cause: trace?.once('generate') };
    return (await clients.landscape.generate({ instance: { problem, data } }, options)).key;
  }
  let instance: string | undefined;
  return ({ genomes: all, offspring, childRows }, isWanted) => {
    const genomes = packGenomes(all, childRows.subarray(offspring.from, offspring.to));
    return retries.call('The landscape cannot be used. ', isWanted, async () => {
      for (; ; instance = undefined) {
        instance ??= (await generate(new Uint8Array())) || (await generate(await data()));
        const { result } = await retries
          .watch(clients.evaluation)
          .ask({ genomes, instance, trace, shard });
        if (result.length > 0)
          return {
            values: result.subarray(0, genomes.count),
            objectives: result.subarray(genomes.count),
          };
      }
    });
  };
}

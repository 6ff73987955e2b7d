import { type Members, type ProblemView, RunFailure } from '@isoline/core';
import { Pool, type Worker } from '@isoline/external';
import { candidatesToWire, packGenomes, resultsFromWire, unpackDoubles } from '@isoline/grpc';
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

/** A strategy that takes longer is said to be waited for, though the call goes on. */
const SLOW_MS = 5000;
const MAX_CANDIDATE_BYTES = 1 << 20;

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
  const request = {
    trace,
    problem: JSON.stringify(problem),
    genomeBytes: Math.ceil(spaceOf(problem).loci / 8),
  };

  // Only a landscape knows the cases, so a runner builds its own for a strategy that reads them.
  let view: ProblemView | undefined;
  async function casesFor(strategy: string, members: Members): Promise<Float64Array | undefined> {
    if (!strategies.get(strategy)?.needsCases || !spaceOf(problem).cases) return undefined;
    view ??= problemViewOf(problem, landscapeOf(problem, await data()));
    return view.casesOf?.(members);
  }

  const weigh: Sources['weigh'] = ({ strategy, params }, population, isWanted) => {
    retries.reportAfter(SLOW_MS, `The strategy ${strategy} is slow to answer.`, isWanted);
    return retries.call('', isWanted, async () => {
      const client = await clients.strategy(strategy);
      const cases = await casesFor(strategy, population);
      const { result, version } = await client.ask({ ...request, population, params, cases });
      return {
        values: unpackDoubles(result.values),
        onUse: client.isBuiltIn ? undefined : () => run.consult('strategy', strategy, version),
      };
    });
  };

  async function sources(): Promise<Sources> {
    if (problem.kind === 'service') {
      const pool = new Pool(
        () => serviceWorker(problem.name, run, clients, retries, trace),
        1,
        Infinity,
      );
      return externalSources(writer, run, pool, weigh);
    }
    if (!isBuiltIn(problem))
      throw new RunFailure(
        `This run's problem is a ${problem.kind}, and a cluster runs no code that a spec names.`,
      );
    if (setup.placement === 'inline')
      return localSources(localDriverOf(run.engine, setup, await data()), weigh);
    const evaluate = throughEvaluationService(request.problem, data, clients, retries, trace);
    return {
      maxCandidates: Math.ceil(MAX_CANDIDATE_BYTES / request.genomeBytes),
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
        const request = { genomes, instance, variables: [], trace };
        const { result } = await clients.evaluation.ask(request);
        if (!result.isInstanceUnknown) return { values: new Float64Array(result.values) };
      }
    });
  };
}

/** A registered evaluator, which has workers and time limits of its own. */
function serviceWorker(
  name: string,
  run: Run,
  clients: ServiceClients,
  retries: RetryState,
  trace: DriveTrace | undefined,
): Worker {
  let isOpen = true;
  const isWanted = (): boolean => isOpen;
  return {
    ask: (candidates) =>
      retries.call(`The evaluator ${name} cannot be used. `, isWanted, async () => {
        const client = await clients.evaluator(name);
        const { result, version } = await client.ask({ ...candidatesToWire(candidates), trace });
        if (isOpen) run.consult('evaluator', name, version);
        return resultsFromWire(result, candidates.length);
      }),
    close: () => Promise.resolve(void (isOpen = false)),
  };
}

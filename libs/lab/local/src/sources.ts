import { messageOf, NO_PARAMS, RunFailure } from '@isoline/core';
import { Pool } from '@isoline/external';
import { isBuiltIn, problemViewOf } from '@isoline/landscapes';
import { localDriverOf, readData } from '@isoline/replay';
import {
  type Demand,
  externalSources,
  localSources,
  type Run,
  type RunWriter,
  type Sources,
} from '@isoline/runtime';
import { strategies } from '@isoline/selection';
import { isModule } from '@isoline/spec';
import { openStrategy, type StrategyFile } from './strategy-file';
import { authorize, type Functions, workerOf } from './user-code';

export interface ExternalOptions {
  /** Evaluators to run at once for a command, a module or a function. Default: as many as the run last had, or 1. */
  readonly workers?: number;
  /** For problems of the kind `function`, by name. */
  readonly functions?: Functions;
  /** Lets a run go on with a script or module that has changed, or that a bundle names. */
  readonly trust?: boolean;
  /** In ask and tell, it takes the place of the workers in saying how many points an asynchronous run gives. */
  readonly demand?: Demand;
}

/** Weights and fitness from this machine: from what is built in, and from the user's own code. */
export async function embeddedSources(
  writer: RunWriter,
  run: Run,
  { functions, trust = false, demand }: ExternalOptions,
): Promise<Sources> {
  const { setup, engine } = run;
  const here = strategiesHere(run);
  try {
    authorize(run, trust);
  } catch (error) {
    throw new RunFailure(messageOf(error));
  }
  const sources = isBuiltIn(setup.problem)
    ? localSources(
        localDriverOf(engine, setup, await readData(writer.store, writer.id, setup)),
        here.weigh,
      )
    : await externalSources(writer, run, poolOf(run, functions), here.weigh, demand);
  return {
    ...sources,
    close: async () => void (await Promise.all([here.close(), sources.close?.()])),
  };
}

/** A round trip to another process can itself take a millisecond or two on a busy machine, which must not shrink its chunks to one. */
const REMOTE_CHUNK_MS = 5;

function poolOf({ setup: { problem }, state }: Run, functions: Functions = {}): Pool {
  const isRemote = problem.kind === 'function' && functions[problem.name]?.several;
  const chunkMs = isRemote ? REMOTE_CHUNK_MS : undefined;
  return new Pool(() => workerOf(problem, functions), state.workers ?? 1, 1, chunkMs);
}

/** The built-in strategies, and those in the user's files, each of which is opened when it is first asked. */
export function strategiesHere(run: Run): Required<Pick<Sources, 'weigh' | 'close'>> {
  const problem = problemViewOf(run.setup.problem);
  const files = new Map<string, StrategyFile>();
  return {
    async weigh({ strategy: name, params = NO_PARAMS }, population) {
      const builtIn = strategies.get(name);
      if (builtIn) return { values: builtIn.weigh(population, params, problem) };
      if (!isModule(name))
        throw new RunFailure(
          `It is a service of a cluster. Resume with --set selection.strategy= one of ${[...strategies.keys()].join(', ')}.`,
        );
      if (!files.has(name)) files.set(name, openStrategy(name));
      const file = files.get(name)!;
      return {
        values: await file.weigh(population, params, problem),
        onUse: () => run.consult('strategy', name, file.version),
      };
    },
    async close() {
      await Promise.all(Array.from(files.values(), (file) => file.close()));
    },
  };
}

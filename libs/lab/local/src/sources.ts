import { messageOf, NO_PARAMS, RunFailure } from '@isoline/core';
import { exportedFunction, Pool } from '@isoline/external';
import { isBuiltIn, problemViewOf } from '@isoline/landscapes';
import { localDriverOf, readData } from '@isoline/replay';
import {
  externalSources,
  localSources,
  type Run,
  type RunWriter,
  type Sources,
} from '@isoline/runtime';
import { strategies, type WeightFunction, weighWith } from '@isoline/selection';
import { isModule } from '@isoline/spec';
import { authorize, type Functions, versionOf, workerOf } from './user-code';

export interface ExternalOptions {
  /** Evaluators to run at once for a command, a module or a function. Default: as many as the run last had, or 1. */
  readonly workers?: number;
  /** For problems of the kind `function`, by name. */
  readonly functions?: Functions;
  /** Lets a run go on with a script or module that has changed, or that a bundle names. */
  readonly trust?: boolean;
}

/** Weights and fitness from this machine: from what is built in, and from the user's own code. */
export async function embeddedSources(
  writer: RunWriter,
  run: Run,
  { functions, trust = false }: ExternalOptions,
): Promise<Sources> {
  const { setup, engine } = run;
  const weigh = strategiesHere(run);
  try {
    authorize(run, trust);
  } catch (error) {
    throw new RunFailure(messageOf(error));
  }
  if (isBuiltIn(setup.problem))
    return localSources(
      localDriverOf(engine, setup, await readData(writer.store, writer.id, setup)),
      weigh,
    );

  const pool = new Pool(() => workerOf(setup.problem, functions), run.state.workers ?? 1);
  return externalSources(writer, run, pool, weigh);
}

export function strategiesHere(run: Run): Sources['weigh'] {
  const problem = problemViewOf(run.setup.problem);
  let loaded: { name: string; version: string; weigh: WeightFunction } | undefined;
  return async ({ strategy: name, params = NO_PARAMS }, population) => {
    const builtIn = strategies.get(name);
    if (builtIn) return { values: builtIn.weigh(population, params, problem) };
    if (!isModule(name))
      throw new RunFailure(
        `It is a service of a cluster. Resume with --set selection.strategy= one of ${[...strategies.keys()].join(', ')}.`,
      );
    if (loaded?.name !== name) {
      const version = versionOf([name]);
      loaded = { name, version, weigh: (await exportedFunction(name, version)) as WeightFunction };
    }
    const { version, weigh } = loaded;
    return {
      values: weighWith(weigh, population, params, problem),
      onUse: () => run.consult('strategy', name, version),
    };
  };
}

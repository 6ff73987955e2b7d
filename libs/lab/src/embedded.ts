import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Pool } from '@isoline/evaluators';
import { FileStore, type FileStoreOptions, type Store } from '@isoline/history';
import { strategies } from '@isoline/selection';
import { amongStrategies, anchored, type Check, isModule, quote, refuse } from '@isoline/spec';
import { type Launcher, LocalLauncher } from './driving/launcher';
import { localWorkshop } from './driving/workshop';
import { evaluateOwn } from './evaluate';
import type { Lab } from './lab';
import { admit, type Functions, scriptsOf, workerOf } from './own/parts';
import type { OwnOptions } from './own/sources';
import { StoreLab } from './store-lab';
import { threadCrew } from './sweep/threads';

export interface EmbeddedOptions extends FileStoreOptions, OwnOptions {
  /** Evaluators to run at once for a run of one's own problem (default: 1), or threads for a sweep (default: one for each core). */
  readonly workers?: number;
  /** Default: runs are driven in this process. */
  readonly launcher?: (store: Store) => Launcher;
}

const rootOf = (folder: string): string => join(resolve(folder), 'runs');

export function localLauncher(folder: string, options: EmbeddedOptions = {}): LocalLauncher {
  const root = rootOf(folder);
  const { workers = availableParallelism(), leastFreeBytes } = options;
  const workshop = localWorkshop(
    (sweep, { design, size, isTrusted }) =>
      threadCrew(Math.min(workers, size), { root, leastFreeBytes, sweep, design, isTrusted }),
    options,
  );
  return new LocalLauncher(new FileStore(root, options), workshop);
}

/** A lab that needs nothing but a folder. */
export function embeddedLab(folder: string, options: EmbeddedOptions = {}): Lab {
  const { functions = {}, trust = false, workers = 1 } = options;
  const store = new FileStore(rootOf(folder), options);
  const check = checkOf(functions);
  return new StoreLab(store, {
    launcher: options.launcher?.(store) ?? localLauncher(folder, options),
    check: () => Promise.resolve(check),
    anchor: (value) => anchored(value, process.cwd()),
    admit: (job) => admit(job, trust),
    evaluate: (plan, genomes) =>
      evaluateOwn(plan, genomes, new Pool(() => workerOf(plan.setup.problem, functions), workers)),
  });
}

const checkOf =
  (functions: Functions): Check =>
  (setup, settings) => {
    const { problem } = setup;
    const { strategy } = settings.selection;
    if (problem.kind === 'service')
      refuse(['problem', 'kind'], 'is service, which needs a cluster. Give --server.');
    if (problem.kind === 'function' && !Object.hasOwn(functions, problem.name))
      refuse(
        ['problem', 'name'],
        `is ${quote(problem.name)}, and only the program that has that function can run it.`,
      );
    if (problem.kind === 'module' && !existsSync(scriptsOf(problem)[0]))
      refuse(['problem', 'file'], `names ${scriptsOf(problem)[0]}, and there is no such file.`);
    if (!isModule(strategy)) amongStrategies([...strategies.keys()])(setup, settings);
    else if (!existsSync(strategy))
      refuse(['selection', 'strategy'], `names ${strategy}, and there is no such file.`);
  };

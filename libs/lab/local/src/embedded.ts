import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Pool } from '@isoline/external';
import { FileStore, type FileStoreOptions } from '@isoline/file-store';
import type { Store } from '@isoline/history';
import type { Lab } from '@isoline/lab';
import { evaluateExternally, type Launcher, LocalLauncher } from '@isoline/runtime';
import { strategies } from '@isoline/selection';
import { amongStrategies, resolvePaths, type Check, isModule, quote, refuse } from '@isoline/spec';
import { localDriverFactory } from './driver-factory';
import type { ExternalOptions } from './sources';
import { StoreLab } from './store-lab';
import { threadExecutor } from './sweep/threads';
import { authorize, type Functions, furtherFilesOf, scriptsOf, workerOf } from './user-code';

export interface EmbeddedOptions extends FileStoreOptions, ExternalOptions {
  /** Evaluators to run at once for a run of one's own problem (default: 1), or threads for a sweep (default: one for each core). */
  readonly workers?: number;
  /** Default: runs are driven in this process. */
  readonly launcher?: (store: Store) => Launcher;
}

const rootOf = (folder: string): string => join(resolve(folder), 'runs');

export function localLauncher(folder: string, options: EmbeddedOptions = {}): LocalLauncher {
  const root = rootOf(folder);
  const { minFreeBytes } = options;
  const factory = localDriverFactory(
    (sweep, { design, size, isTrusted, state: { workers = availableParallelism() } }) =>
      threadExecutor(Math.min(workers, size), { root, minFreeBytes, sweep, design, isTrusted }),
    options,
  );
  return new LocalLauncher(new FileStore(root, options), factory);
}

/** A lab that needs nothing but a folder. */
export function embeddedLab(folder: string, options: EmbeddedOptions = {}): Lab {
  const { functions = {}, trust = false, workers = 1 } = options;
  const store = new FileStore(rootOf(folder), options);
  const check = checkOf(functions);
  return new StoreLab(store, {
    launcher: options.launcher?.(store) ?? localLauncher(folder, options),
    check: () => Promise.resolve(check),
    resolvePaths: (value) => resolvePaths(value, process.cwd()),
    authorize: (job) => authorize(job, trust),
    evaluate: (plan, genomes) =>
      evaluateExternally(
        plan,
        genomes,
        new Pool(() => workerOf(plan.setup.problem, functions), workers),
      ),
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
    if (problem.kind === 'module' || problem.kind === 'command')
      for (const [index, path] of furtherFilesOf(problem).entries())
        if (!existsSync(path))
          refuse(['problem', 'files', index], `names ${path}, and there is no such file.`);
    if (!isModule(strategy)) amongStrategies([...strategies.keys()])(setup, settings);
    else if (!existsSync(strategy))
      refuse(['selection', 'strategy'], `names ${strategy}, and there is no such file.`);
  };

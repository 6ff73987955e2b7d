import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { FileStore, type FileStoreOptions, type Store } from '@isoline/history';
import { strategies } from '@isoline/selection';
import { amongStrategies, type Check, refuse } from '@isoline/spec';
import { type Launcher, LocalLauncher } from './driving/launcher';
import { localWorkshop } from './driving/workshop';
import type { Lab } from './lab';
import { StoreLab } from './store-lab';
import { threadCrew } from './sweep/threads';

export interface EmbeddedOptions extends FileStoreOptions {
  /** Threads for a sweep. Default: one for each core. */
  readonly workers?: number;
  /** Default: runs are driven in this process. */
  readonly launcher?: (store: Store) => Launcher;
}

const rootOf = (folder: string): string => join(resolve(folder), 'runs');

export function localLauncher(folder: string, options: EmbeddedOptions = {}): LocalLauncher {
  const root = rootOf(folder);
  const { workers = availableParallelism(), leastFreeBytes } = options;
  const workshop = localWorkshop((sweep, { design, size }) =>
    threadCrew(Math.min(workers, size), { root, leastFreeBytes, sweep, design }),
  );
  return new LocalLauncher(new FileStore(root, options), workshop);
}

/** A lab that needs nothing but a folder. */
export function embeddedLab(folder: string, options: EmbeddedOptions = {}): Lab {
  const store = new FileStore(rootOf(folder), options);
  const launcher = options.launcher?.(store) ?? localLauncher(folder, options);
  return new StoreLab(store, launcher, () => Promise.resolve(check));
}

const check: Check = (setup, settings) => {
  if (setup.problem.kind === 'service')
    refuse(['problem', 'kind'], 'is service, which needs a cluster. Give --server.');
  amongStrategies([...strategies.keys()])(setup, settings);
};

import { join, resolve } from 'node:path';
import { FileStore, type FileStoreOptions, type Store } from '@isoline/history';
import type { Lab } from './lab';
import { type Launcher, LocalLauncher } from './launcher';
import { StoreLab } from './store-lab';

export interface EmbeddedOptions extends FileStoreOptions {
  /** Default: runs are driven in this process. */
  readonly launcher?: (store: Store) => Launcher;
}

export const runsIn = (folder: string, options?: FileStoreOptions): Store =>
  new FileStore(join(resolve(folder), 'runs'), options);

/** A lab that needs nothing but a folder. */
export function embeddedLab(folder: string, options: EmbeddedOptions = {}): Lab {
  const store = runsIn(folder, options);
  return new StoreLab(store, options.launcher?.(store) ?? new LocalLauncher(store));
}

import { FileStore } from '@isoline/file-store';
import type { Lab } from '@isoline/lab';
import { LocalLauncher } from '@isoline/runtime';
import { scratch } from '@isoline/testing';
import { localDriverFactory } from '../driver-factory';
import type { ExternalOptions } from '../sources';
import { StoreLab } from '../store-lab';
import { execute } from '../sweep/execute';

/** A lab that executes `size` of a sweep's runs at once in this thread, and lets any strategy be named. */
export function sameThreadLab(size: number, options?: ExternalOptions): Lab {
  const store = new FileStore(scratch());
  const factory = localDriverFactory((sweep, { design }) => {
    const closing = new AbortController();
    const site = { store, sweep, design, factory, signal: closing.signal };
    return Promise.resolve({
      size,
      execute: (number: number) => execute(site, number),
      close: () => Promise.resolve(closing.abort()),
    });
  }, options);
  return new StoreLab(store, {
    launcher: new LocalLauncher(store, factory),
    check: () => Promise.resolve(() => undefined),
    resolvePaths: (value) => value,
    evaluate: () => Promise.reject(new Error('This lab evaluates only within its runs.')),
  });
}

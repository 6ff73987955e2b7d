import { InputError } from '@isoline/core';

export type Path = readonly (string | number)[];

/** One thing wrong with a spec. The message is a whole sentence, which names the key. */
export interface Fault {
  readonly path: Path;
  readonly message: string;
}

export class SpecError extends InputError {
  override name = 'SpecError';

  constructor(readonly faults: readonly Fault[]) {
    super(faults.map((fault) => fault.message).join('\n'));
  }
}

export const nameOf = (path: Path): string =>
  path
    .map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth > 0 ? `.${key}` : key))
    .join('') || 'The spec';

/** `complaint` goes on from the key's name: "must be …". */
export const faultAt = (path: Path, complaint: string): Fault => ({
  path,
  message: `${nameOf(path)} ${complaint}`,
});

export function refuse(path: Path, complaint: string): never {
  throw new SpecError([faultAt(path, complaint)]);
}

import { InputError } from '@isoline/core';

export type Path = readonly (string | number)[];

/** One thing wrong with a spec. The message is a whole sentence, which names the key. */
export interface ValidationIssue {
  readonly path: Path;
  readonly message: string;
}

export class SpecError extends InputError {
  override name = 'SpecError';

  constructor(readonly issues: readonly ValidationIssue[]) {
    super(issues.map((issue) => issue.message).join('\n'));
  }
}

export const nameOf = (path: Path): string =>
  path
    .map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth > 0 ? `.${key}` : key))
    .join('') || 'The spec';

/** `complaint` goes on from the key's name: "must be …". */
export const issueAt = (path: Path, complaint: string): ValidationIssue => ({
  path,
  message: `${nameOf(path)} ${complaint}`,
});

/** The path of the entry of a `set` that bears on a faulty key, or of the whole `set`. */
export function within(path: Path, set: object, faulty: Path): Path {
  const name = nameOf(faulty);
  const key = Object.keys(set).find(
    (key) => `${key}.`.startsWith(`${name}.`) || name.startsWith(`${key}.`),
  );
  return key === undefined ? path : [...path, key];
}

export function refuse(path: Path, complaint: string): never {
  throw new SpecError([issueAt(path, complaint)]);
}

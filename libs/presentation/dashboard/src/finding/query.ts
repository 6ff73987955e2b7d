import { InputError } from '@isoline/core';
import type { Filter } from '@isoline/listing';
import { nearest, parseAssignment } from '@isoline/spec';

/** A word, or `path = value`. A value may be in quotes or a list. */
const TERM = /([^\s=]+)(\s*=+\s*("(?:[^"\\]|\\.)*"|\[.*?\](?!\S)|\S*))?/g;

export interface Query {
  /** In lower case. */
  readonly words: readonly string[];
  readonly tags: readonly string[];
  /** Their paths may lack their beginnings, as `k` does for `problem.k`. */
  readonly where: NonNullable<Filter['where']>;
}

/** A condition that has no value yet is being typed, and is left out. */
export function parseQuery(text: string): Query {
  const terms = [...text.matchAll(TERM)].map(([, path, , value]) => ({ path, value }));
  const conditions = terms.filter(({ value }) => value);
  return {
    words: terms.flatMap(({ path, value }) => (value === undefined ? path.toLowerCase() : [])),
    tags: conditions.flatMap(({ path, value }) => (path === 'tag' ? tagOf(value) : [])),
    where: conditions.flatMap(({ path, value }) =>
      path === 'tag' ? [] : [[path, valueOf(value)]],
    ),
  };
}

/** The tag 1.10 is no number. */
const tagOf = (text: string): string => (text.startsWith('"') ? String(valueOf(text)) : text);

function valueOf(text: string): unknown {
  try {
    return parseAssignment(`value=${text}`)[1];
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

/** The known paths that a condition's may stand for. */
export const pathsMeant = (path: string, known: ReadonlySet<string>): string[] =>
  known.has(path) ? [path] : [...known].filter((other) => other.endsWith(`.${path}`));

export function hintOn({ where }: Query, known: ReadonlySet<string>): string | null {
  const [path] = where.find(([path]) => pathsMeant(path, known).length === 0) ?? [];
  if (path === undefined || known.size === 0) return null;
  const names = [...known].flatMap((other) => [other, other.split('.').at(-1)!]);
  return `No run has ${path}. Did you mean ${nearest(path, names)}?`;
}

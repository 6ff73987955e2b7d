import { InputError } from '@isoline/core';
import {
  type Design,
  type ValidationIssue,
  issueAt,
  isModule,
  type Path,
  SpecError,
} from '@isoline/spec';

const USER_CODE_KINDS = ['command', 'module', 'function'];
/** The keys that name a file or a folder. */
const PATH_KEYS = ['file', 'files', 'folder'];
/** No valid spec is this deep, and YAML's aliases can make one that has no end. */
const MAX_DEPTH = 24;

/**
 * Refuses a spec, a study or a `set` that names code to run or a file to read. It checks each value
 * by the last word of its key alone, so no nesting, dotted path, change or variation gets one past.
 */
export function assertAllowed(value: unknown): void {
  const [issue] = issuesIn(value, PATH_KEYS);
  if (issue) throw new SpecError([issue]);
}

/**
 * Why a stored run or sweep cannot be started from the page; null if it can. Only code is a reason:
 * the data that its `problem.file` names is in the store, and a lab reads it from there.
 */
export function refusalOf({ spec, cells }: Design): string | null {
  const parts = [spec, ...cells.flatMap(({ set, setup: { problem } }) => [set, { problem }])];
  for (const part of parts) for (const { message } of issuesIn(part, [])) return message;
  return null;
}

export function assertDesignAllowed(design: Design): void {
  const refusal = refusalOf(design);
  if (refusal) throw new InputError(refusal);
}

function* issuesIn(
  value: unknown,
  pathKeys: readonly unknown[],
  path: Path = [],
): Generator<ValidationIssue, void, void> {
  if (path.length > MAX_DEPTH) return yield issueAt(path.slice(0, 1), 'is nested too deeply.');
  if (typeof value === 'object' && value !== null) {
    const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
    for (const [key, child] of entries) yield* issuesIn(child, pathKeys, [...path, key]);
  }
  if (typeof value !== 'string') return;
  const key = path
    .findLast((key) => typeof key === 'string')
    ?.split('.')
    .at(-1);
  const refusal = (what: string, limit: string): ValidationIssue =>
    issueAt(path, `${what}, and the dashboard ${limit}. Use the command line.`);
  if (key === 'kind' && USER_CODE_KINDS.includes(value))
    yield refusal(`is ${value}`, 'runs no code');
  else if (key === 'strategy' && isModule(value)) yield refusal('is a module', 'runs no code');
  else if (pathKeys.includes(key)) yield refusal('names a file', 'reads none');
}

import { InputError } from '@isoline/core';
import { refuse } from './issues';
import { isMap } from './values';

export const MAX_FILE_BYTES = 256 << 20;
/** Of the files of one call. Each service that a file passes through holds several copies, and some hold it parsed too. */
export const MAX_CLUSTER_BYTES = 64 << 20;

/** Data files, by their names in a spec. A lab reads no path: whoever gives it a spec gives it these too. */
export type Files = Readonly<Record<string, Uint8Array>>;

/** The data file that a spec's problem names, if any; a module is code, and is run where it lies. The spec need not be valid. */
export function fileNamedIn(spec: unknown): string | undefined {
  const { kind, file } =
    isMap(spec) && isMap(spec.problem) ? spec.problem : ({} as Record<string, unknown>);
  return typeof file === 'string' && kind !== 'module' ? file : undefined;
}

export function withinClusterLimit(files: Files): Files {
  const bytes = Object.values(files).reduce((sum, { length }) => sum + length, 0);
  if (bytes <= MAX_CLUSTER_BYTES) return files;
  throw new InputError(
    `The data in ${Object.keys(files).join(' and ')} has ${bytes} bytes, and the limit on a cluster is ${MAX_CLUSTER_BYTES >> 20} MiB. Run it without --server, or use less data.`,
  );
}

/** The contents of that file; nothing for a problem without one. */
export function dataOf(spec: unknown, files: Files): Uint8Array {
  const name = fileNamedIn(spec);
  if (name === undefined) return new Uint8Array();
  if (!Object.hasOwn(files, name))
    refuse(['problem', 'file'], 'names a file that did not come with the spec.');
  const { length } = files[name];
  if (length > MAX_FILE_BYTES)
    refuse(['problem', 'file'], `has ${length} bytes, and the limit is ${MAX_FILE_BYTES}.`);
  return files[name];
}

import { InputError, messageOf } from '@isoline/core';
import { isId, sweepOf } from '@isoline/history';
import {
  type Assignments,
  type Files,
  isMap,
  MAX_CLUSTER_BYTES,
  MAX_SPEC_BYTES,
  unpack,
  withinClusterLimit,
} from '@isoline/spec';

/** A spec's file has a limit, and as JSON it can be some times longer. */
const MAX_JSON = 4 * MAX_SPEC_BYTES;

/** @param what The field's name. */
export function parse(what: string, json: string): unknown {
  if (json.length > MAX_JSON)
    throw new InputError(
      `The ${what} has ${json.length} characters, and the limit is ${MAX_JSON}.`,
    );
  try {
    return JSON.parse(json || '{}');
  } catch (error) {
    throw new InputError(`The ${what} is not JSON: ${messageOf(error)}.`);
  }
}

export function parseSet(json: string): Assignments {
  const set = parse('set', json);
  if (!isMap(set))
    throw new InputError('The set must be a JSON object from dotted paths to values.');
  return set;
}

/** Unpacked, since the limit is on what a run holds. */
export const parseFiles = async (files: Files): Promise<Files> =>
  withinClusterLimit(await unpack(withinClusterLimit(files), MAX_CLUSTER_BYTES));

/** The id that a caller chose, so that a repeated call acts once. */
export function chosenId(id: string): string | undefined {
  if (id === '') return undefined;
  if (isId(id) && !sweepOf(id)) return id;
  throw new InputError(
    'An id is a letter and four letters or digits, then the milliseconds since 1970 as nine digits of base 36, all in lower case.',
  );
}

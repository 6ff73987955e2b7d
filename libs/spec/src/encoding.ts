import { algorithms } from '@isoline/algorithms';
import type { Instance } from '@isoline/landscapes';
import type { Assignments } from './schema';
import { isMap, valueAt } from './values';

const listAt = (value: unknown, path: string): unknown[] => {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
};

const setsOf = (changes: unknown[]): unknown[] => changes.map((own) => valueAt(own, 'set'));

/** A spec's own, and those that its changes bring. */
const rulesIn = (spec: unknown): unknown[] =>
  [spec, ...setsOf(listAt(spec, 'changes'))].flatMap((own) => listAt(own, 'rules'));

/** Whether a stop or a rule needs the hidden strand. The spec need not be valid. */
export const readsHelix = (spec: unknown): boolean =>
  valueAt(spec, 'stop.helix') !== undefined ||
  rulesIn(spec).some((rule) => valueAt(rule, 'when.helix') !== undefined);

/** Whether a spec names something that only bit strings have. It need not be valid. */
export function asksForBits(spec: unknown): boolean {
  const variables = valueAt(spec, 'problem.variables');
  const planned = setsOf([...listAt(spec, 'changes'), ...rulesIn(spec)]);
  const needsBits = (settings: unknown): boolean =>
    (valueAt(settings, 'mutation.perBit') ?? (settings as Assignments)['mutation.perBit']) !==
      undefined || algorithms.get(valueAt(settings, 'algorithm') as string)?.needsBits === true;
  return (
    valueAt(spec, 'helix') === true ||
    readsHelix(spec) ||
    (isMap(variables) &&
      Object.values(variables).some((own) => valueAt(own, 'bits') !== undefined)) ||
    [spec, ...planned].filter(isMap).some(needsBits)
  );
}

/** What writes the encoding of a spec's variables out, where it has some and leaves that open. */
export const encodingFor = (spec: unknown, isGray: boolean): Assignments =>
  valueAt(spec, 'problem.variables') === undefined ||
  valueAt(spec, 'problem.encoding') !== undefined
    ? {}
    : { 'problem.encoding': isGray ? 'gray' : 'native' };

/** What gives a spec the encoding of a run that has started. */
export const encodingOf = ({ problem }: { problem: Instance }): Assignments =>
  'variables' in problem ? { 'problem.encoding': problem.encoding } : {};

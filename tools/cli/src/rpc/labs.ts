import { once } from 'node:events';
import { InputError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { openLabWith } from '@isoline/library/open-lab';
import { notify } from '../session';
import { type Call, type Methods, unknownMethod } from './connection';
import { EXTENSIONS } from './lab-extensions';
import { remoteFunction } from './remote-function';

type Method = (...args: unknown[]) => unknown;

interface Opening {
  readonly options: Parameters<typeof openLabWith>[0];
  /** The names of those that the client has. */
  readonly functions: readonly string[];
}

interface Invocation {
  readonly lab: number;
  readonly name: string;
  readonly args: unknown[];
}

/** Every method of `Lab`, by its name. A lab is known by the call that opened it, and closes when that is cancelled. */
export function labMethods(): Methods {
  const labs = new Map<number, Promise<Lab>>();

  return {
    async openLab({ options, functions: names }: Opening, call) {
      const cancelled = once(call.signal, 'abort');
      const functions = Object.fromEntries(
        names.map((name) => [name, remoteFunction(call, name, false)]),
      );
      const whole = options.server === undefined ? { ...options, functions } : options;
      const opening = openLabWith(whole, { notice: notify });
      labs.set(call.id, opening);
      const lab = await opening;
      await cancelled;
      labs.delete(call.id);
      await lab.close();
    },

    async invoke({ lab: id, name, args }: Invocation, call) {
      const lab = await labs.get(id);
      if (!lab) throw new InputError('The lab is closed.');
      const result = await methodOf(lab, name, call)(...args);
      if (!isStream(result)) return result;
      for await (const value of result) {
        if (call.signal.aborted) break;
        call.notify('item', { value });
      }
      return null;
    },
  };
}

function methodOf(lab: Lab, name: string, { signal }: Call): Method {
  if (Object.hasOwn(EXTENSIONS, name))
    return (...args) => EXTENSIONS[name]({ lab, signal }, ...(args as never[]));
  const method: unknown = Reflect.get(lab, name);
  if (typeof method !== 'function') throw unknownMethod(name);
  return (method as Method).bind(lab);
}

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value;

import { InputError, messageOf } from '@isoline/core';
import type { Summary } from '@isoline/lab';
import {
  askTell,
  type AskTell,
  type Candidate,
  optimize,
  RunError,
  type SearchOptions,
} from '@isoline/library';
import { optimizingSpec, planOf, quote } from '@isoline/spec';
import { readStart } from '../external/read-start';
import { objectivesOption } from '../options';
import { readSpec } from '../read-files';
import type { Call, Methods } from './connection';
import { answerOf, remoteFunction, sendable } from './remote-function';

interface Search {
  readonly options: SearchOptions;
  readonly isSerial: boolean;
}

interface OpenSearch {
  readonly search: AskTell;
  /** By their tickets, those that are still to be told. */
  readonly asked: Map<number, Candidate>;
}

/** The library's `optimize`, and its ask and tell. A search is known by the call that began it, which lasts as long. */
export function searchMethods(): Methods {
  const searches = new Map<number, OpenSearch>();
  let lastTicket = 0;

  return {
    optimize: ({ options, isSerial }: Search, call) =>
      untilStopped(call, options, (whole) =>
        optimize({ ...whole, fitness: remoteFunction(call, 'fitness', isSerial) }),
      ),

    askTell: ({ options }: Search, call) =>
      untilStopped(call, options, (whole) => {
        const search = askTell(whole);
        searches.set(call.id, { search, asked: new Map() });
        return search.result.finally(() => searches.delete(call.id));
      }),

    /** Null, once the run has stopped. The result of the search says why. */
    async ask({ search: id, count }: { search: number; count?: number }) {
      const open = searches.get(id);
      const candidates = await open?.search.ask(count).catch((error: unknown) => {
        if (searches.has(id)) throw error;
      });
      if (!searches.has(id)) return null;
      return candidates!.map((candidate) => {
        open!.asked.set(++lastTicket, candidate);
        return { ticket: lastTicket, ...sendable(candidate) };
      });
    },

    /** A run can stop while candidates are out, at a target for one. Their answers then come too late. */
    tell({ search: id, ticket, answer }: { search: number; ticket: number; answer: unknown }) {
      const open = searches.get(id);
      open?.search.tell(open.asked.get(ticket)!, answerOf(answer));
      open?.asked.delete(ticket);
    },

    parseObjectives({ text }: { text: string }) {
      try {
        return objectivesOption().parseArg!<unknown>(text, undefined);
      } catch (error) {
        throw new InputError(`objectives is ${quote(text)}. ${messageOf(error)}`);
      }
    },

    readVariables: async ({ file }: { file: string }) => (await readSpec(file)).value,

    readStart({ file, options: { bits: n, variables } }: Search & { file: string }) {
      if (n === undefined && variables === undefined)
        throw new InputError('Say what a genome is, with either bits or variables.');
      const spec = optimizingSpec({ kind: 'function', name: 'fitness', n, variables }, {});
      return readStart(file, planOf(spec).setup.problem);
    },
  };
}

/** The last summary of a search, however it ends. It rejects only where there is no run. */
async function untilStopped(
  call: Call,
  options: SearchOptions,
  search: (options: SearchOptions) => Promise<object>,
): Promise<object> {
  let latest: Summary | undefined;
  try {
    return await search({
      ...options,
      signal: call.signal,
      onProgress: (summary) => call.notify('item', { value: (latest = summary) }),
      onNotice: (message) => call.notify('notice', { message }),
    });
  } catch (error) {
    if (latest && (error instanceof RunError || error === call.signal.reason)) return latest;
    throw error;
  }
}

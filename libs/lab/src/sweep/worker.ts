// What each thread of an embedded sweep does.
import { BroadcastChannel } from 'node:worker_threads';
import { IsolineError } from '@isoline/core';
import { FileStore } from '@isoline/history';
import type { Design } from '@isoline/spec';
import { workerData } from 'piscina';
import { localWorkshop } from '../driving/workshop';
import { conduct } from './conduct';
import type { Conclusion } from './sweep';

export interface Orders {
  readonly root: string;
  readonly leastFreeBytes?: number;
  readonly sweep: string;
  readonly design: Design;
  readonly isTrusted: boolean;
  /** Any message on the broadcast channel of this name interrupts the runs. */
  readonly channel: string;
}

/** An error loses its class between threads, so one that is meant for the user comes as text. */
export type Report = { readonly conclusion?: Conclusion; readonly trouble?: string };

const { root, leastFreeBytes, sweep, design, isTrusted, channel } = workerData as Orders;
const store = new FileStore(root, { leastFreeBytes });
const workshop = localWorkshop(() => Promise.reject(new Error('A sweep holds no sweeps.')), {
  trust: isTrusted,
});
const interruption = new AbortController();
new BroadcastChannel(channel).unref().onmessage = () => interruption.abort();

export default async function report(number: number): Promise<Report> {
  try {
    const { signal } = interruption;
    return { conclusion: await conduct({ store, sweep, design, workshop, signal }, number) };
  } catch (error) {
    if (error instanceof IsolineError) return { trouble: error.message };
    throw error;
  }
}

// What each thread of an embedded sweep does.
import { BroadcastChannel } from 'node:worker_threads';
import { IsolineError, messageOf } from '@isoline/core';
import { FileStore, History, idWithin } from '@isoline/history';
import type { Design } from '@isoline/spec';
import { workerData } from 'piscina';
import { drive } from '../driving/drive';
import { Tenure } from '../driving/tenure';
import { localWorkshop } from '../driving/workshop';
import { conclusionOf, hasEnded, startMember } from './members';
import type { Conclusion } from './sweep';

export interface Orders {
  readonly root: string;
  readonly leastFreeBytes?: number;
  readonly sweep: string;
  readonly design: Design;
  /** Any message on the broadcast channel of this name interrupts the runs. */
  readonly channel: string;
}

/** An error loses its class between threads, so one that is meant for the user comes as text. */
export type Report = { readonly conclusion?: Conclusion; readonly trouble?: string };

const { root, leastFreeBytes, sweep, design, channel } = workerData as Orders;
const store = new FileStore(root, { leastFreeBytes });
const workshop = localWorkshop(() => Promise.reject(new Error('A sweep holds no sweeps.')));
const interruption = new AbortController();
new BroadcastChannel(channel).unref().onmessage = () => interruption.abort();

async function conduct(number: number): Promise<Report> {
  const id = idWithin(sweep, number);
  if ((await store.ids(id)).length === 0)
    await store.create(id, (await startMember(store, sweep, design, number)).entries());
  const tenure = await Tenure.open(store, id);
  if (!tenure) return { trouble: `Run ${id} is being driven by another process.` };
  const { job } = tenure;
  await tenure.during(() =>
    hasEnded(job.status) ? undefined : drive(tenure, workshop, interruption.signal),
  );
  const conclusion = await conclusionOf(await History.open(store, id), number);
  return conclusion || interruption.signal.aborted ? { conclusion } : { trouble: job.reason };
}

export default (number: number): Promise<Report> =>
  conduct(number).catch((error: unknown) => {
    if (error instanceof IsolineError) return { trouble: messageOf(error) };
    throw error;
  });

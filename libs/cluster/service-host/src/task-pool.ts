import { once } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { codeOf, IsolineError } from '@isoline/core';
import type { Piscina } from 'piscina';
import { link } from './link';
import type { ServiceName } from './settings';

/** A thread is kept so long for the next task. */
const IDLE_MS = 60_000;

interface Order<Task> {
  readonly task: Task;
  readonly port: MessagePort;
}

/** Threads for long work, so that the one that serves goes on answering. Each has one task at a time, and further tasks wait. */
export class TaskPool<Task, Item> {
  private pool: Promise<Piscina<Order<Task>, void>> | undefined;

  /** @param module Its default export is made by `taskHandler`. */
  constructor(
    private readonly module: URL,
    private readonly maxThreads: number,
  ) {}

  /** What a task yields, at the caller's pace. If the caller goes first, the task's thread is ended. */
  async *run(task: Task, signal: AbortSignal): AsyncGenerator<Item> {
    const pool = await (this.pool ??= this.open());
    signal.throwIfAborted();
    const { port1, port2: port } = new MessageChannel();
    const leaving = new AbortController();
    const leave = (): void => leaving.abort();
    signal.addEventListener('abort', leave);
    let failure: unknown;
    const ended = pool
      .run({ task, port }, { transferList: [port], signal: leaving.signal })
      .catch((error: unknown) => {
        failure = error;
        port1.close();
      });
    const items = link<AsyncIterator<Item>>(port1) as AsyncIterator<Item>;
    const finish = (): Promise<void> => (port1.close(), ended);
    try {
      for (let next = await items.next(); !next.done; next = await items.next()) yield next.value;
      await finish();
    } catch (error) {
      await finish();
      throw codeOf(failure) === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new IsolineError('The service has too little memory to work this out.')
        : (failure ?? error);
    } finally {
      signal.removeEventListener('abort', leave);
      leave();
    }
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async open(): Promise<Piscina<Order<Task>, void>> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina<Order<Task>, void>({
      filename: this.module.href,
      minThreads: 0,
      maxThreads: this.maxThreads,
      idleTimeout: IDLE_MS,
      // Otherwise an idle thread would block, and its connections with it.
      atomics: 'disabled',
      recordTiming: false,
    });
    // A thread that fails between tasks is replaced when it is next needed.
    return pool.on('error', () => undefined);
  }
}

/** The side of a `TaskPool` that is in its threads. */
export const taskHandler =
  <Task, Item>(work: (task: Task) => AsyncIterator<Item> | Iterator<Item>) =>
  async ({ task, port }: Order<Task>): Promise<void> => {
    link(port, work(task));
    await once(port, 'close');
  };

/** The build puts a service's `thread.ts` beside the service. */
export const threadModule = (service: ServiceName): URL =>
  new URL(`${service}-thread.js`, import.meta.url);

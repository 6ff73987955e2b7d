import { EventEmitter, once } from 'node:events';
import { MessageChannel, type MessagePort, Worker, workerData } from 'node:worker_threads';
import { IsolineError, messageOf } from '@isoline/core';
import { link, type Remote, ThreadEndError } from './link';
import type { ServiceName } from './settings';

/** A thread is kept so long for the next task. */
const IDLE_MS = 60_000;

interface TaskFunctions<Task, Item> {
  start(task: Task): void;
  next(): IteratorResult<Item> | Promise<IteratorResult<Item>>;
}

interface Thread<Task, Item> {
  readonly worker: Worker;
  readonly remote: Remote<TaskFunctions<Task, Item>>;
  idleTimer?: NodeJS.Timeout;
}

/**
 * Threads for long work, so that the one that serves goes on answering. Each has one task at a time,
 * and further tasks wait. Piscina has no streams, and leaves tasks waiting for a thread that it has ended.
 */
export class TaskPool<Task, Item> {
  private readonly idle = new Set<Thread<Task, Item>>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  private busy = 0;

  /** @param module It calls `serveTasks`. */
  constructor(
    private readonly module: URL,
    private readonly maxThreads: number,
  ) {}

  /** What a task yields, at the caller's pace. If the caller goes first, the task's thread is ended. */
  async *run(task: Task, signal: AbortSignal): AsyncGenerator<Item> {
    while (this.busy >= this.maxThreads) await once(this.events, 'free', { signal });
    signal.throwIfAborted();
    const [thread = this.open()] = this.idle;
    const { worker, remote } = thread;
    this.idle.delete(thread);
    clearTimeout(thread.idleTimer);
    this.busy++;

    let isAtWork = true;
    let crash: unknown;
    const onError = (error: unknown): void => void (crash = error);
    // A caller that has gone may never ask for the next item, so its signal frees the place too.
    const free = (): void => {
      signal.removeEventListener('abort', free);
      worker.off('error', onError);
      if (isAtWork) void worker.terminate();
      else this.keep(thread);
      this.busy--;
      this.events.emit('free');
    };
    signal.addEventListener('abort', free);
    worker.on('error', onError);
    try {
      await remote.start(task);
      for (let next = await remote.next(); !next.done; next = await remote.next()) yield next.value;
      isAtWork = false;
    } catch (error) {
      if (error instanceof ThreadEndError) {
        await worker.terminate();
        throw new IsolineError(`The service cannot work this out: ${messageOf(crash ?? error)}`);
      }
      isAtWork = false;
      throw error;
    } finally {
      if (!signal.aborted) free();
    }
  }

  private open(): Thread<Task, Item> {
    const { port1, port2 } = new MessageChannel();
    const worker = new Worker(this.module, { workerData: port2, transferList: [port2] });
    const thread = { worker, remote: link<TaskFunctions<Task, Item>>(port1) };
    worker.on('error', () => this.idle.delete(thread));
    return thread;
  }

  private keep(thread: Thread<Task, Item>): void {
    this.idle.add(thread);
    thread.idleTimer = setTimeout(() => {
      this.idle.delete(thread);
      void thread.worker.terminate();
    }, IDLE_MS);
  }
}

/** The side of a `TaskPool` that is in its threads. */
export function serveTasks<Task, Item>(
  work: (task: Task) => AsyncIterator<Item> | Iterator<Item>,
): void {
  let items: ReturnType<typeof work>;
  link(workerData as MessagePort, {
    start: (task) => void (items = work(task)),
    next: () => items.next(),
  } satisfies TaskFunctions<Task, Item>);
}

/** The build puts a service's `thread.ts` beside the service. */
export const threadModule = (service: ServiceName): URL =>
  new URL(`${service}-thread.js`, import.meta.url);

interface BatchLimits<Item> {
  /** Calls under way at once. */
  readonly calls: number;
  readonly items: number;
  /** While one call is under way, another starts only if it is full. It suits calls that cost more than their items. */
  readonly waitsUntilFull?: boolean;
  /** A call carries about 2 MiB, or one item that is larger. */
  readonly bytesOf?: (item: Item) => number;
  /** Such items go before the others that wait. It is asked as each call is made. */
  readonly isUrgent?: (item: Item) => boolean;
}

const MAX_BYTES = 2 << 20;

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result | PromiseLike<Result>) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Makes one call of all that is asked in a turn of the event loop, or while earlier calls are under
 * way. The queue is no longer than there are callers, since each waits for its answer before it asks again.
 */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private calls = 0;
  private isScheduled = false;

  /** @param call Gives a result for each item, in order. A promise among them can fail its own item. */
  constructor(
    private readonly call: (items: Item[]) => Promise<(Result | PromiseLike<Result>)[]>,
    private readonly limits: BatchLimits<Item>,
  ) {}

  ask(item: Item): Promise<Result> {
    this.schedule();
    return new Promise((resolve, reject) => this.queue.push({ item, resolve, reject }));
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      const { queue, limits } = this;
      while (queue.length > 0 && this.calls < limits.calls) {
        const { isUrgent } = limits;
        if (isUrgent) queue.sort((one, other) => +isUrgent(other.item) - +isUrgent(one.item));
        const count = this.nextCount();
        const isFull = count < queue.length || count === limits.items;
        if (limits.waitsUntilFull && this.calls > 0 && !isFull) return;
        void this.send(queue.splice(0, count));
      }
    });
  }

  private nextCount(): number {
    const { queue, limits } = this;
    let count = 0;
    for (let bytes = 0; count < Math.min(queue.length, limits.items); count++) {
      bytes += limits.bytesOf?.(queue[count].item) ?? 0;
      if (bytes > MAX_BYTES && count > 0) break;
    }
    return count;
  }

  private async send(batch: Waiting<Item, Result>[]): Promise<void> {
    this.calls++;
    try {
      const results = await this.call(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index]));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.calls--;
    if (this.queue.length > 0) this.schedule();
  }
}

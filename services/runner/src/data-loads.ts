import { UnavailableError } from '@isoline/core';

/**
 * Has a thread's runs load their data files one at a time, and only while there is memory left. A
 * runner takes many runs at once, long before it can see what they will hold.
 */
export class DataLoads {
  private last: Promise<unknown> = Promise.resolve();
  private readonly holders = new Set<number>();

  constructor(private readonly maxBytes: number) {}

  /** A run that finds no memory goes back to the queue, unless no other here will free any. */
  inTurn<Result>(ticket: number, load: () => Promise<Result>): Promise<Result> {
    const loaded = this.last.then(() => {
      if (this.holders.size > 0 && process.memoryUsage.rss() > this.maxBytes)
        throw new UnavailableError('The runner has no memory left for its data.');
      this.holders.add(ticket);
      return load();
    });
    this.last = loaded.catch(() => undefined);
    return loaded;
  }

  release(ticket: number): void {
    this.holders.delete(ticket);
  }
}

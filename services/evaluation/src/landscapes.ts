import { retrying } from '@isoline/calls';
import type { LandscapeServiceDefinition } from '@isoline/contracts';
import { type Client, statusCodeOf } from '@isoline/grpc';
import type { Instance } from '@isoline/landscapes';
import { LRUCache } from 'lru-cache';
import { Status } from 'nice-grpc';
import { LoadedLandscape } from './loaded-landscape';

const MAX_BYTES = 1 << 30;
const IDLE_MS = 60_000;

/** The instances in use, fetched from the landscape service when they are first asked for. */
export class Landscapes {
  private readonly cache;

  constructor(service: Client<LandscapeServiceDefinition>) {
    this.cache = new LRUCache<string, LoadedLandscape>({
      maxSize: MAX_BYTES,
      sizeCalculation: ({ bytes }) => Math.min(bytes, MAX_BYTES),
      ttl: IDLE_MS,
      ttlResolution: 1000,
      updateAgeOnGet: true,
      ignoreFetchAbort: true,
      async fetchMethod(key) {
        try {
          const { problem, data } = (await retrying(0.2, () => service.getInstance({ key })))
            .instance!;
          return new LoadedLandscape(JSON.parse(problem) as Instance, data);
        } catch (error) {
          if (statusCodeOf(error) === Status.NOT_FOUND) return undefined;
          throw error;
        }
      },
    });
  }

  /** Nothing for one that is not loaded. */
  get(key: string): LoadedLandscape | undefined {
    return this.cache.get(key);
  }

  /** Nothing for a key that the landscape service does not have. */
  load(key: string): Promise<LoadedLandscape | undefined> {
    if (!this.cache.has(key)) this.cache.purgeStale();
    return this.cache.fetch(key);
  }
}

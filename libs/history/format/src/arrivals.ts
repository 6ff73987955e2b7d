import type { Arrival } from '@isoline/contracts';
import type { Commit } from './commit';

/** An asynchronous birth has a commit to itself, so there is one at most. */
export function arrivalIn({ events }: Commit): Arrival | undefined {
  for (const { kind } of events)
    if (kind.$case === 'answered' && kind.value.arrival) return kind.value.arrival;
  return undefined;
}

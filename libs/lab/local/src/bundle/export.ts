import type { BundleEntry } from '@isoline/contracts';
import { hasLabels, History, idWithin, newId, NO_LABELS, sweepOf } from '@isoline/history';
import { labelsOf } from '@isoline/queries';
import { copyOf } from '@isoline/runtime';
import { ORIGIN } from '@isoline/spec';
import { bytesOf } from './format';

export const exportBundle = (history: History): AsyncIterable<Uint8Array> =>
  bytesOf(entriesOf(history));

/** A run's log, or a sweep's and then those of its runs, in order. */
async function* entriesOf(history: History): AsyncGenerator<BundleEntry> {
  const { store, id } = history;
  // A sweep's run goes alone as a run of its own.
  yield* entriesNamed(sweepOf(id) ? newId() : id, history, await labelsOf(store, id));
  const { runs } = (await history.last()).standing;
  for (let number = ORIGIN; runs && number <= runs.all; number++) {
    const [member] = await store.ids(idWithin(id, number));
    if (member) yield* entriesNamed(member, await History.open(store, member));
  }
}

async function* entriesNamed(
  id: string,
  history: History,
  own = NO_LABELS,
): AsyncGenerator<BundleEntry> {
  let labels = hasLabels(own) ? JSON.stringify(own) : '';
  for await (const entry of copyOf(history, history.length, id)) {
    yield { id, ...entry, labels };
    labels = '';
  }
}

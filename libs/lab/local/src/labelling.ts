import {
  hasLabels,
  type LabelChange,
  type Labels,
  NameTakenError,
  NO_LABELS,
  relabelled,
  type Store,
} from '@isoline/history';

/** Leaves room for a number within a name's limit. */
const MAX_STEM_LENGTH = 90;

/** Creates a log with its labels. If its name is taken, even at the same moment, no log is left. */
export async function createLabelled(
  store: Store,
  id: string,
  labels: LabelChange,
  create: () => Promise<void>,
): Promise<void> {
  const { name } = relabelled(NO_LABELS, labels);
  const holder = (name !== null && (await store.labels.idOf(name))) || id;
  if (holder !== id) throw new NameTakenError(name!, holder);
  await create();
  try {
    if (hasLabels(labels)) await store.labels.change(id, labels);
  } catch (error) {
    if (error instanceof NameTakenError) await store.remove(id);
    throw error;
  }
}

/** A name that is taken gets the first free number: pilot-2, pilot-3 and so on. */
export async function labelImported(store: Store, id: string, labels: Labels): Promise<void> {
  if (!hasLabels(labels)) return;
  for (let { name } = labels, number = 2; ; number++) {
    try {
      return await store.labels.change(id, { ...labels, name });
    } catch (error) {
      if (!(error instanceof NameTakenError)) throw error;
      name = `${labels.name!.slice(0, MAX_STEM_LENGTH)}-${number}`;
    }
  }
}

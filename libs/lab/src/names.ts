import { InputError } from '@isoline/core';
import { oldestFirst, type Store } from '@isoline/history';

/** The id that an id, a unique prefix or `last` names. */
export async function resolve(store: Store, name: string): Promise<string> {
  const wanted = name.trim().toLowerCase();
  if (wanted === '') throw new InputError('Name a run by its id, a prefix of it, or "last".');
  const ids = oldestFirst(await store.ids(wanted === 'last' ? '' : wanted));
  if (ids.length === 0) {
    throw new InputError(
      wanted === 'last'
        ? 'There are no runs yet.'
        : `No run is named ${JSON.stringify(name)}. "isoline ls" lists them.`,
    );
  }
  if (wanted !== 'last' && ids.length > 1) {
    throw new InputError(
      `"${name}" names ${ids.length} runs: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', …' : ''}. Give more of the id.`,
    );
  }
  return ids.at(-1)!;
}

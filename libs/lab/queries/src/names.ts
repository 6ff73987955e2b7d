import { InputError } from '@isoline/core';
import { isId, oldestFirst, type Store, sweepOf } from '@isoline/history';

/** The id that a name, an id, a unique prefix or `last` stands for. After a dot comes the number of a sweep's run. */
export async function resolveName(store: Store, name: string): Promise<string> {
  const wanted = name.trim().toLowerCase();
  const named = isId(wanted) ? undefined : await byLabel(store, name.trim());
  if (named) return named;
  const [, stem, number] = /^([^.]*)(.*)$/s.exec(wanted)!;
  if (stem === '')
    throw new InputError('Name a run by its name, its id, a prefix of it, or "last".');
  const ids = oldestFirst(await store.ids(isId(wanted) ? wanted : stem === 'last' ? '' : stem));
  if (stem !== 'last' && ids.length > 1) {
    throw new InputError(
      `"${name}" names ${ids.length} runs: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', …' : ''}. Give more of the id.`,
    );
  }
  if (ids.length > 0)
    return number === '' || isId(wanted) ? ids.at(-1)! : within(store, ids.at(-1)! + number, name);
  throw stem === 'last' ? new InputError('There are no runs yet.') : unknown(name);
}

/** A name can have dots of its own, so the whole of it comes first. */
async function byLabel(store: Store, name: string): Promise<string | undefined> {
  const whole = await store.labels.idOf(name);
  const [, stem, number] = /^(.+)(\.\d+)$/.exec(name) ?? [];
  if (whole !== undefined || !stem) return whole;
  const sweep = await store.labels.idOf(stem);
  return sweep && within(store, sweep + number, name);
}

async function within(store: Store, id: string, name: string): Promise<string> {
  if (isId(id) && (await store.ids(id)).length > 0) return id;
  throw unknown(name);
}

const unknown = (name: string): InputError =>
  new InputError(`No run is named ${JSON.stringify(name)}. "isoline ls" lists them.`);

/** For what would change a run: those of a sweep stay as the sweep recorded them. */
export async function resolveTopLevel(store: Store, name: string): Promise<string> {
  const id = await resolveName(store, name);
  if (!sweepOf(id)) return id;
  throw new InputError(
    `Run ${id} belongs to a sweep, and stays as it is. Fork it, or name the whole sweep: ${sweepOf(id)}.`,
  );
}

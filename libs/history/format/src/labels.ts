import { InputError } from '@isoline/core';
import { isId } from './ids';

const MAX_LENGTH = 100;
const MAX_TAGS = 100;
const MAX_NOTE_LENGTH = 10_000;

/** What people have said of a run or a sweep. It is no part of the history, so it can change and no digest covers it. */
export interface Labels {
  readonly name: string | null;
  /** In the order in which they were given. */
  readonly tags: readonly string[];
  readonly note: string | null;
}

/** What is left out stays. Null or empty text takes a name or a note away. */
export interface LabelChange {
  readonly name?: string | null;
  /** To add. */
  readonly tags?: readonly string[];
  readonly untag?: readonly string[];
  readonly note?: string | null;
}

/** The labels of a store's runs and sweeps. They go when their log does. */
export interface LabelStore {
  get(id: string): Promise<Labels>;
  /** The log with this name, in any letter case. */
  idOf(name: string): Promise<string | undefined>;
  /** Applies all of it or nothing. Of several who want one name, all but one get `NameTakenError`. */
  change(id: string, change: LabelChange): Promise<void>;
}

export class NameTakenError extends InputError {
  constructor(name: string, holder: string) {
    super(
      `The name ${JSON.stringify(name)} is taken by ${holder}. Choose another, or free it: isoline label ${holder} --name ''`,
    );
  }
}

export const NO_LABELS: Labels = { name: null, tags: [], note: null };

export const hasLabels = ({ name, tags, note }: LabelChange): boolean =>
  Boolean(name) || Boolean(tags?.length) || Boolean(note);

/** Two names with one key are the same name. */
export const keyOfName = (name: string): string => name.trim().normalize().toLowerCase();

/** The labels after a change. Throws `InputError` for one that cannot be made. */
export function relabelled(labels: Labels, change: LabelChange): Labels {
  const { name = labels.name, tags = [], untag = [], note = labels.note } = change;
  if (![tags, untag].every(Array.isArray))
    throw new InputError("Tags must be a list, such as ['pilot'].");
  const [newName, newNote] = [name, note].map((text) => (text === '' ? null : text));
  if (newName !== null) checkName(newName);
  for (const tag of tags) checkLine('A tag', tag);
  if (newNote !== null) checkText('A note', newNote, MAX_NOTE_LENGTH);
  const kept = [...new Set([...labels.tags, ...tags])].filter((tag) => !untag.includes(tag));
  if (kept.length > MAX_TAGS)
    throw new InputError(`That makes ${kept.length} tags, and the limit is ${MAX_TAGS}.`);
  return { name: newName, tags: kept, note: newNote };
}

function checkName(name: string): void {
  checkLine('A name', name);
  const key = keyOfName(name);
  if (/^last(\.\d+)?$/.test(key))
    throw new InputError(`A name cannot be ${JSON.stringify(name)}: "last" is the newest run.`);
  if (isId(key))
    throw new InputError(
      `A name cannot be ${JSON.stringify(name)}: 14 letters and digits read as an id. A hyphen would tell it apart.`,
    );
}

function checkLine(what: string, text: string): void {
  checkText(what, text, MAX_LENGTH);
  if (text === '' || text !== text.trim() || /\p{Cc}/u.test(text))
    throw new InputError(
      `${what} must be one line of text with no space at either end, and ${JSON.stringify(text)} is not.`,
    );
}

function checkText(what: string, text: unknown, maxLength: number): void {
  if (typeof text !== 'string') throw new InputError(`${what} must be text.`);
  if (text.length > maxLength)
    throw new InputError(`${what} has ${text.length} characters, and the limit is ${maxLength}.`);
}

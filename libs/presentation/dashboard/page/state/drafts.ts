const KEY = 'isoline-drafts';
const MAX_DRAFTS = 10;

/** A spec that was typed in this browser. */
export interface Draft {
  /** When it was begun, in milliseconds since 1970. */
  readonly id: string;
  readonly text: string;
}

/** The one that was edited last comes first. */
export const readDrafts = (): Draft[] => JSON.parse(localStorage.getItem(KEY) ?? '[]') as Draft[];

export function saveDraft(draft: Draft): void {
  const others = readDrafts().filter(({ id }) => id !== draft.id);
  localStorage.setItem(KEY, JSON.stringify([draft, ...others].slice(0, MAX_DRAFTS)));
}

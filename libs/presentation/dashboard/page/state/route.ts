import { useEffect, useState } from 'preact/hooks';
import { Observable } from './observable';

/** Browsers limit how often an address may be rewritten. */
const REWRITE_MS = 350;

/** The view's own address, which follows the # in the page's. */
const viewUrl = (): URL => new URL(`view:${location.hash.slice(1).replace(/^\/*/, '/')}`);

/** `visit` counts navigations, each of which opens its view afresh. */
export const route = new Observable({ path: viewUrl().pathname, visit: 0 });
let visit = 0;
/** The address of the view that is shown, which the browser's follows. */
let view = viewUrl();
let written = location.hash;
let timer: number | undefined;

addEventListener('hashchange', () => {
  [view, written] = [viewUrl(), location.hash];
  route.set({ path: view.pathname, visit: ++visit });
});

/** Writes at once, or as soon as the browser allows. */
function rewrite(): void {
  const hash = `#${view.pathname}${view.search}`;
  // Where the browser's address is not the one last written, a navigation is under way.
  if (timer !== undefined || hash === written || location.hash !== written) return;
  history.replaceState(history.state, '', hash);
  written = location.hash;
  timer = window.setTimeout(() => ((timer = undefined), rewrite()), REWRITE_MS);
}

/** Gives the view that is shown another address. */
export function replacePath(path: string): void {
  view.pathname = path;
  rewrite();
}

export const runLink = (id: string): string => `#/runs/${id}`;

export const overlayLink = (runs: readonly { readonly id: string }[]): string =>
  `#/compare?runs=${runs.map(({ id }) => id).join()}`;

/** State that is kept in the address. The empty text is left out of it. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [own] = useState(view);
  const [value, setValue] = useState(own.searchParams.get(name) ?? '');
  function set(value: string): void {
    setValue(value);
    if (value === '') own.searchParams.delete(name);
    else own.searchParams.set(name, value);
    rewrite();
  }
  return [value, set];
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Isoline`), [title]);
}

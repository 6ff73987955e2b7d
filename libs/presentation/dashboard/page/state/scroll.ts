/** The name under which the present entry of the browser's history keeps its position. */
let entry = '';

history.scrollRestoration = 'manual';
addEventListener('scroll', () => {
  // Between a navigation and its view, the position belongs to neither entry.
  if (history.state === entry) sessionStorage.setItem(entry, String(scrollY));
});

/** Goes to where this entry of the browser's history was left, or to the top of a new one. */
export function restoreScroll(): void {
  entry = (history.state as string | null) ?? `isoline-scroll-${Math.random()}`;
  history.replaceState(entry, '');
  const top = Number(sessionStorage.getItem(entry));
  // The view has yet to load, and the page must be long enough before it has.
  document.body.style.minHeight = `calc(100vh + ${top}px)`;
  scrollTo(0, top);
}

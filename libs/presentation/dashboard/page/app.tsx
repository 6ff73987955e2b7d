import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { ErrorMessage } from './components/states';
import { ThemeSwitch } from './components/theme';
import { Detail } from './views/detail';
import { TokenPrompt } from './views/token-prompt';
import { List } from './views/list/list';
import { OverlayView } from './views/overlay';
import { NewRunForm } from './views/new-run-form';
import { connection, runPath } from './client';
import { useResource, useTick } from './state/resource';
import { route } from './state/route';
import { restoreScroll } from './state/scroll';

export function App({ isLinkRefused }: { isLinkRefused: boolean }) {
  const { path, visit } = route.use();
  const state = connection.use();
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    restoreScroll();
    // What had the focus has gone with its view.
    if (visit > 0) main.current!.focus({ preventScroll: true });
  }, [visit]);
  const link = (to: string, label: string) => (
    <a href={`#${to}`} aria-current={path === to ? 'page' : undefined}>
      {label}
    </a>
  );
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="24" height="24" />
          Isoline
        </a>
        <nav>
          {link('/', 'Runs')}
          {link('/new', 'New run')}
        </nav>
        <p class="reconnecting" role="status">
          {state === 'unreachable' && <Reconnecting />}
        </p>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        {state === 'unauthorized' ? (
          <TokenPrompt isLinkRefused={isLinkRefused} />
        ) : (
          <View key={visit} path={path} />
        )}
      </main>
    </>
  );
}

/** It asks the lab something small until that is answered, since not every view polls. */
function Reconnecting() {
  useResource(runPath('last'), useTick(1000));
  return <>Connection lost. Reconnecting…</>;
}

function View({ path }: { path: string }) {
  const [error] = useErrorBoundary() as [Error | undefined, unknown];
  if (error) return <ErrorMessage error={`This view cannot be shown: ${error.message}`} />;
  if (path === '/') return <List />;
  if (path === '/new') return <NewRunForm />;
  if (path === '/compare') return <OverlayView />;
  const name = /^\/runs\/(.+)$/.exec(path)?.[1];
  if (name) return <Detail name={decodeURIComponent(name)} />;
  return <ErrorMessage error="There is no view at this address." />;
}

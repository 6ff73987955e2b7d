import { useRef, useState } from 'preact/hooks';
import { startOnce } from '../client';
import { Panel } from '../components/panel';
import { useAction } from '../state/action';
import { runLink } from '../state/route';

const MAX_NUMBERED_LINES = 2000;

interface Issue {
  /** From 1. It is 0 for one that has no place. */
  readonly line: number;
  readonly message: string;
}

/** The server begins each issue with its position, as in `spec:7:3`. */
const parseIssues = (error: string): Issue[] =>
  (error.match(/.+/g) ?? [])
    .map((text) => {
      const [, line = 0, message = text] = /^spec:(\d+):\d+ {2}(.*)/.exec(text) ?? [];
      return { line: Number(line), message };
    })
    .sort((one, other) => one.line - other.line);

/** After an edit, an issue moves with its line. It goes if that line was edited. */
function moved(issues: readonly Issue[], before: string[], after: string[]): Issue[] {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return issues.flatMap((issue) => {
    if (issue.line <= head) return issue;
    const line = issue.line + after.length - before.length;
    return issue.line > before.length - tail ? { ...issue, line } : [];
  });
}

export function SpecEditor(props: { initial: string; onEdit: (text: string) => void }) {
  const [text, setText] = useState(props.initial);
  const [issues, setIssues] = useState<readonly Issue[]>([]);
  const area = useRef<HTMLTextAreaElement>(null);
  const action = useAction();
  const lines = text.split('\n');

  const start = () =>
    action.perform(async () => {
      setIssues([]);
      try {
        location.hash = runLink((await startOnce('runs', text)).id);
      } catch (error) {
        const now = area.current?.value ?? text;
        setIssues(moved(parseIssues((error as Error).message), lines, now.split('\n')));
      }
    });
  function edit(edited: string): void {
    setText(edited);
    setIssues(moved(issues, lines, edited.split('\n')));
    props.onEdit(edited);
  }
  function select(line: number): void {
    const end = lines.slice(0, line).join('\n').length;
    area.current!.focus();
    area.current!.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  }

  return (
    <Panel title="Spec" aside="Ctrl + Enter starts it">
      <div class="editor">
        <ol aria-hidden="true">
          {lines.slice(0, MAX_NUMBERED_LINES).map((_, index) => (
            <li class={issues.some(({ line }) => line === index + 1) ? 'invalid' : ''}>
              {index + 1}
            </li>
          ))}
        </ol>
        <textarea
          ref={area}
          aria-label="Text of the spec"
          aria-invalid={issues.length > 0}
          spellcheck={false}
          wrap="off"
          rows={Math.min(MAX_NUMBERED_LINES, Math.max(14, lines.length + 1))}
          value={text}
          onInput={({ currentTarget }) => edit(currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === 'Enter' && (ctrlKey || metaKey) && start()
          }
        />
      </div>
      {issues.map(({ line, message }) => (
        <p class="error" role="alert">
          {line > 0 && <button onClick={() => select(line)}>Line {line}</button>} {message}
        </p>
      ))}
      <div class="controls">
        <button class="primary" aria-busy={action.isBusy} onClick={start}>
          {action.isBusy ? 'Starting…' : 'Start'}
        </button>
      </div>
    </Panel>
  );
}

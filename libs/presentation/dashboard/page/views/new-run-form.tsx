import { useState } from 'preact/hooks';
import type { FormOptions } from '../../src/views';
import { Panel } from '../components/panel';
import { Loaded } from '../components/states';
import { readDrafts, saveDraft } from '../state/drafts';
import { useResource } from '../state/resource';
import { useParameter, useTitle } from '../state/route';
import { SpecEditor } from './spec-editor';

const FIRST_EXAMPLE = 'swap';
const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' });

export function NewRunForm() {
  useTitle('New run');
  return (
    <>
      <header class="heading">
        <div>
          <h1>New run</h1>
          <p>Take an example, or write a spec in YAML or JSON. A sweep key makes it a sweep.</p>
        </div>
      </header>
      <Loaded resource={useResource<FormOptions>('menu')} waiting="Loading the examples…">
        {({ examples }) => <ExamplesAndEditor examples={examples} />}
      </Loaded>
    </>
  );
}

/** To edit an example begins a draft, so no choice ever replaces what was typed. */
function ExamplesAndEditor({ examples }: Pick<FormOptions, 'examples'>) {
  const [name, setName] = useParameter('example');
  const [draftId, setDraftId] = useParameter('draft');
  const [drafts, setDrafts] = useState(readDrafts);
  const [choices, setChoices] = useState(0);
  const draft = name ? undefined : (drafts.find(({ id }) => id === draftId) ?? drafts.at(0));
  const example = draft ? undefined : examples.find((own) => own.name === (name || FIRST_EXAMPLE));

  const show = (name: string, id: string): void => (setName(name), setDraftId(id));
  const choose = (name: string, id: string) => () => (show(name, id), setChoices(choices + 1));
  function edit(text: string): void {
    const id = draft?.id ?? String(Date.now());
    saveDraft({ id, text });
    setDrafts(readDrafts());
    show('', id);
  }

  return (
    <div class="new-run">
      <div class="sources">
        {drafts.length > 0 && (
          <Panel title="Your drafts" aside="kept in this browser">
            <div class="examples">
              {drafts.map(({ id, text }) => (
                <button key={id} aria-pressed={id === draft?.id} onClick={choose('', id)}>
                  <strong>{WHEN.format(Number(id))}</strong>
                  <small>{/^[^#\s].{0,200}/m.exec(text)?.[0]}</small>
                </button>
              ))}
            </div>
          </Panel>
        )}
        <Panel title="Examples">
          <div class="examples">
            {examples.map((own) => (
              <button key={own.name} aria-pressed={own === example} onClick={choose(own.name, '')}>
                <strong>{own.name}</strong>
                <small>{/^# (.*)/.exec(own.text)?.[1]}</small>
              </button>
            ))}
          </div>
        </Panel>
      </div>
      <SpecEditor key={choices} initial={(draft ?? example)?.text ?? ''} onEdit={edit} />
    </div>
  );
}

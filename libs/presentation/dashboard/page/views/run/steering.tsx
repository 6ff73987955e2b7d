import type { Story } from '@isoline/lab';
import { rounded } from '@isoline/report';
import { useState } from 'preact/hooks';
import type { FormOptions, Command } from '../../../src/views';
import { Button } from '../../components/button';
import { isLive, ActionStatus } from '../../components/states';
import type { DetailProps } from '../detail-props';
import { useAction } from '../../state/action';
import { sendCommand } from '../../client';
import { useResource } from '../../state/resource';
import { runLink } from '../../state/route';

/** An empty field changes nothing. */
const UNCHANGED = { strategy: '', threshold: '', sampler: '', others: '' };

interface Props extends DetailProps {
  readonly story: Story;
  readonly refusal: string | null;
  /** Where a fork would begin. */
  readonly at: number;
}

export function Steering({ row, story, refusal, at, onChange }: Props) {
  const formOptions = useResource<FormOptions>('menu').data;
  const [fields, setFields] = useState(UNCHANGED);
  const action = useAction();
  const { others, ...selection } = fields;
  const set = [
    ...Object.entries(selection).flatMap(([key, value]) =>
      value ? `selection.${key}=${value}` : [],
    ),
    ...others.split(';').filter((text) => text.trim()),
  ];

  async function send(verb: Command['verb']): Promise<string> {
    const { id, message } = await sendCommand(row.id, { verb, set, at }).finally(onChange);
    if (id !== row.id) location.hash = runLink(id);
    if (verb !== 'pause') setFields(UNCHANGED);
    return message;
  }
  const onClick = (verb: Command['verb']) => () => action.perform(() => send(verb));
  const bind = (name: keyof typeof fields) => ({
    value: fields[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setFields({ ...fields, [name]: currentTarget.value }),
  });
  const choice = (name: 'strategy' | 'sampler', options: readonly string[] = []) => (
    <select {...bind(name)}>
      <option value="">unchanged</option>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );

  // A sweep's run stays as the sweep recorded it.
  const isStandalone = row.sweep === null;
  return (
    <section class="panel toolbar" aria-label="Steering">
      <h2>Steer</h2>
      {refusal ? (
        <p class="note">This run can only be watched and paused here: {refusal}</p>
      ) : (
        <>
          <label>Strategy {choice('strategy', formOptions?.strategies)}</label>
          <label>
            Threshold
            <input
              class="short"
              placeholder={String(story.settings.selection.threshold)}
              {...bind('threshold')}
            />
          </label>
          <label>Sampler {choice('sampler', formOptions?.samplers)}</label>
          <label class="wide">
            Also set
            <input
              placeholder="mutation.perBit=0.02; seed=2"
              spellcheck={false}
              {...bind('others')}
            />
          </label>
        </>
      )}
      <div class="controls">
        {!refusal && isStandalone && row.status !== 'finished' && (
          <Button class="primary" isDisabled={set.length === 0} onClick={onClick('swap')}>
            Swap
          </Button>
        )}
        {!refusal && <button onClick={onClick('fork')}>Fork at {rounded(at)}</button>}
        {isStandalone && (isLive(row) || !refusal) && (
          <button onClick={onClick(isLive(row) ? 'pause' : 'resume')}>
            {isLive(row) ? 'Pause' : 'Resume'}
          </button>
        )}
      </div>
      <ActionStatus action={action} />
    </section>
  );
}

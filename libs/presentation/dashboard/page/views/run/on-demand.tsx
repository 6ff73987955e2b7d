import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Row } from '../../../src/views';
import { Button } from '../../components/button';
import { Panel } from '../../components/panel';

/** A pass over so many evaluations takes a second or two. */
const MAX_AUTOMATIC = 100_000;

export const isShort = ({ evaluations }: Row): boolean => evaluations <= MAX_AUTOMATIC;

interface Props {
  readonly title: string;
  /** Changes whenever what the panel shows does. */
  readonly version: string | number;
  readonly isAutomatic: boolean;
  /** Unless it is automatic: the word on its button, and what pressing it would show. */
  readonly verb: string;
  readonly offer: string;
  readonly children: (version: string | number) => ComponentChildren;
}

/** A panel that is dear to work out. It either follows the run, or stays as it was when last asked for. */
export function OnDemand({ title, version, isAutomatic, verb, offer, children }: Props) {
  const [requested, request] = useState<string | number>();
  const shown = isAutomatic ? version : requested;
  const button = (
    <Button isDisabled={shown === version} onClick={() => request(version)}>
      {shown === undefined ? verb : `${verb} again`}
    </Button>
  );
  return (
    <Panel title={title} aside={!isAutomatic && button}>
      {shown === undefined ? <p class="note">{offer}</p> : children(shown)}
    </Panel>
  );
}

import type { ComponentChildren } from 'preact';
import type { Row } from '../../src/views';
import { runLink } from '../state/route';
import { Labels } from './labels';
import { Facts } from './panel';
import { isLive, ErrorMessage, Progress, Status } from './states';

/** The top of a run's or a sweep's view. */
export function Heading(props: {
  row: Row;
  facts: Record<string, ComponentChildren>;
  children: ComponentChildren;
}) {
  const { row } = props;
  const note = <p class="note">{row.message}</p>;
  const link = (relation: string, id: string | null) =>
    id && (
      <>
        {` · ${relation} `}
        <a href={runLink(id)}>{id}</a>
      </>
    );
  return (
    <>
      <header class="heading">
        <div>
          <h1>
            {row.name ?? (row.runs ? 'Sweep' : 'Run')} <code>{row.id}</code> <Status row={row} />
            {isLive(row) && <Progress row={row} />}
          </h1>
          <p>
            {props.children}
            {link('forked from', row.parent)}
            {link('in sweep', row.sweep)}
          </p>
          <Labels row={row} />
        </div>
        <Facts facts={props.facts} />
      </header>
      {row.message && (row.status === 'failed' ? <ErrorMessage error={row.message} /> : note)}
    </>
  );
}

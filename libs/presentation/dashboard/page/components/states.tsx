import { statusOf } from '@isoline/listing';
import type { ComponentChildren } from 'preact';
import type { Row } from '../../src/views';
import type { Action } from '../state/action';
import type { Resource } from '../state/resource';

export const ErrorMessage = ({ error }: { error: string }) => (
  <p class="error" role="alert">
    {error}
  </p>
);

/** Shows a resource once it is there, and until then why it is not. */
export function Loaded<Data>(props: {
  resource: Resource<Data>;
  waiting: string;
  children: (data: Data) => ComponentChildren;
}) {
  const { data, error } = props.resource;
  if (error !== undefined) return <ErrorMessage error={error} />;
  if (data !== undefined) return <>{props.children(data)}</>;
  return (
    <p class="waiting" role="status">
      {props.waiting}
    </p>
  );
}

export const ActionStatus = ({ action: { isBusy, message, error } }: { action: Action }) => (
  <>
    <p class="action-status" role="status">
      {isBusy ? 'Working…' : message}
    </p>
    {error && <ErrorMessage error={error} />}
  </>
);

export const Status = ({ row }: { row: Row }) => (
  <span class={`status ${row.status} ${row.runs?.failed ? 'failed' : ''}`}>
    {row.runs ? statusOf(row) : row.status}
  </span>
);

export const isLive = ({ status }: Row): boolean => status === 'running' || status === 'queued';

/** The share of a run's budget that is spent, or of a sweep's runs that have ended. */
export const Progress = ({ row: { runs, progress } }: { row: Row }) => (
  <progress aria-label="Progress" value={runs ? runs.concluded / runs.all : progress} />
);

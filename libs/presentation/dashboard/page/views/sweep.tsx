import { rounded, type Section } from '@isoline/report';
import type { SweepView } from '../../src/views';
import { runPath, sendCommand } from '../client';
import { Exports } from '../components/exports';
import { Heading } from '../components/heading';
import { Panel } from '../components/panel';
import { Sections } from '../components/sections';
import { ActionStatus, isLive, Loaded } from '../components/states';
import { Table } from '../components/table';
import { useAction } from '../state/action';
import { useResource } from '../state/resource';
import { runLink, useParameter } from '../state/route';
import type { DetailProps } from './detail-props';

const MEASURES = { evaluations: 'Evaluations to the target', best: 'Best found' };

/** The results in numbers come before the runs, and the charts after them. */
const isTabular = ({ blocks }: Section): boolean => blocks.some(({ kind }) => kind === 'table');

export function Sweep({ row, version, onChange }: DetailProps) {
  const [by, setBy] = useParameter('by');
  const [measure, setMeasure] = useParameter('measure');
  const query = `?${new URLSearchParams({ by, measure })}`;
  const view = useResource<SweepView>(runPath(row.id, `/sweep${query}`), version);
  const action = useAction();
  const { all, concluded, failed } = row.runs!;
  const verb = isLive(row) ? 'pause' : 'resume';
  const steer = async () => (await sendCommand(row.id, { verb }).finally(onChange)).message;

  function open(event: SubmitEvent): void {
    event.preventDefault();
    const number = new FormData(event.target as HTMLFormElement).get('number') as string;
    location.hash = runLink(`${row.id}.${Number(number)}`);
  }

  return (
    <>
      <Heading
        row={row}
        facts={{
          'Runs done': `${rounded(concluded)} of ${rounded(all)}`,
          Failed: failed > 0 ? rounded(failed) : null,
          Evaluations: rounded(row.evaluations),
        }}
      >
        {view.data?.description}
      </Heading>
      <div class="panel toolbar">
        {view.data && view.data.factors.length > 1 && (
          <label>
            Compare by
            <select
              value={by || view.data.by!}
              onChange={({ currentTarget }) => setBy(currentTarget.value)}
            >
              {view.data.factors.map((factor) => (
                <option key={factor} value={factor}>
                  {factor}
                </option>
              ))}
            </select>
          </label>
        )}
        {view.data && view.data.measures.length > 1 && (
          <label>
            Measure
            <select
              value={measure || view.data.measure}
              onChange={({ currentTarget }) => setMeasure(currentTarget.value)}
            >
              {view.data.measures.map((name) => (
                <option key={name} value={name}>
                  {MEASURES[name]}
                </option>
              ))}
            </select>
          </label>
        )}
        <form class="controls" onSubmit={open}>
          <label>
            Run <input name="number" type="number" min={1} max={all} defaultValue="1" required />
          </label>
          <button>Open</button>
        </form>
        {row.status !== 'finished' && (
          <button onClick={() => action.perform(steer)}>{isLive(row) ? 'Pause' : 'Resume'}</button>
        )}
        <ActionStatus action={action} />
        <Exports id={row.id} query={query} />
      </div>
      <Loaded resource={view} waiting="Comparing the runs…">
        {({ sections }) => (
          <>
            <Sections sections={sections.filter(isTabular)} />
            <Panel title="Runs" aside={concluded < all && 'Those that have ended'}>
              <Table path={runPath(row.id, '/trials')} version={concluded} noun="runs">
                {(id) => (
                  <a href={runLink(String(id))}>
                    <code>{id}</code>
                  </a>
                )}
              </Table>
            </Panel>
            <Sections sections={sections.filter((section) => !isTabular(section))} />
          </>
        )}
      </Loaded>
    </>
  );
}

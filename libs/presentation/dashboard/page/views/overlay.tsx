import { lineChart } from '@isoline/charts';
import { recordOf, rounded, shortened } from '@isoline/report';
import { labelOf } from '@isoline/statistics';
import type { ComponentChildren } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import type { Overlay } from '../../src/finding/views';
import { Chart } from '../components/chart';
import { Panel } from '../components/panel';
import { Best, RunLink } from '../components/run-cells';
import { isLive, Loaded, Status } from '../components/states';
import { useResource, useTick } from '../state/resource';
import { useParameter, useTitle } from '../state/route';

const MAX_VALUE_LENGTH = 1000;

/** Runs side by side: their curves on one chart, and the settings in which they differ. */
export function OverlayView() {
  useTitle('Compare');
  const [names] = useParameter('runs');
  const [hasLiveRun, setHasLiveRun] = useState(false);
  const tick = useTick(2000);
  const query = new URLSearchParams(names.match(/[^,]+/g)?.map((name) => ['run', name]));
  const overlay = useResource<Overlay>(`overlay?${query}`, hasLiveRun && tick);
  useEffect(
    () => setHasLiveRun(overlay.data?.runs.some(({ row }) => isLive(row)) ?? false),
    [overlay],
  );
  return (
    <>
      <h1>Compare runs</h1>
      <Loaded resource={overlay} waiting="Reading the histories…">
        {(data) => (
          <>
            {data.runs.some(({ story }) => story) && <Curves runs={data.runs} />}
            <Differences {...data} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Curves({ runs }: Pick<Overlay, 'runs'>) {
  const [scale, setScale] = useParameter('scale');
  const measures = runs.flatMap(({ story }) =>
    !story ? [] : story.objectives ? 'Hypervolume' : 'Fitness',
  );
  const isPositive = runs.every(
    ({ story }) => !story?.improvements.some(({ fitness }) => fitness <= 0),
  );
  const log = isPositive && scale === 'log';
  const draw = useCallback(
    (width: number) =>
      lineChart({
        title: 'Best so far',
        width,
        height: 300,
        x: { label: 'Evaluations', compact: true },
        y: { label: [...new Set(measures)].join(' or '), log },
        series: runs.flatMap(({ row, story }) =>
          story ? { ...recordOf(story, row.evaluations), label: row.name ?? row.id } : [],
        ),
      }),
    [runs, log],
  );
  const toggle = (
    <label>
      <input type="checkbox" checked={log} onChange={() => setScale(log ? '' : 'log')} /> Log scale
    </label>
  );
  return (
    <Panel title="Best so far" aside={isPositive && toggle}>
      <Chart draw={draw} />
      {runs.some(({ story }) => !story) && (
        <p class="note">A sweep's curves are on its own page.</p>
      )}
    </Panel>
  );
}

function Differences({ runs, differing }: Overlay) {
  const rows = runs.map(({ row }) => row);
  const line = (
    heading: ComponentChildren,
    cellOf: (run: Overlay['runs'][number]) => ComponentChildren,
  ) => (
    <tr>
      <th scope="row">{heading}</th>
      {runs.map((run) => (
        <td>{cellOf(run)}</td>
      ))}
    </tr>
  );
  return (
    <Panel
      title="How they differ"
      aside="With every default worked out, as the latest swap left it"
    >
      <div class="table differences" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Run</th>
              {rows.map((row) => (
                <th>
                  <RunLink row={row} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {line('Status', ({ row }) => (
              <Status row={row} />
            ))}
            {line('Best', ({ row }) => (
              <Best row={row} among={rows} />
            ))}
            {line('Evaluations', ({ row }) => rounded(row.evaluations))}
            {differing.map((path) =>
              line(<code>{path}</code>, ({ settings }) =>
                shortened(labelOf(settings[path] ?? '–'), MAX_VALUE_LENGTH),
              ),
            )}
          </tbody>
        </table>
      </div>
      {differing.length === 0 && <p class="note">Their settings are the same.</p>}
    </Panel>
  );
}

import { frontCharts, rounded } from '@isoline/report';
import { useCallback, useState } from 'preact/hooks';
import type { FrontView } from '../../../src/views';
import { runPath } from '../../client';
import { Button } from '../../components/button';
import { Chart } from '../../components/chart';
import { Panel } from '../../components/panel';
import { Loaded } from '../../components/states';
import { useResource } from '../../state/resource';
import { useParameter } from '../../state/route';
import type { DetailProps } from '../detail-props';
import { Point } from './evaluations';
import type { Playhead } from './playhead';

/** In pixels: how far from a point a click may land, and the steps in which a line is searched. */
const REACH = 24;
const STEP = 6;

/** The front at the slider. The latest lies beneath it, which also keeps the axes from following each move. */
export function Front({ row, playhead }: DetailProps & { playhead: Playhead }) {
  const path = runPath(row.id, '/front');
  const latest = useResource<FrontView>(path, row.evaluations);
  const past = useResource<FrontView>(playhead.isAtEnd ? undefined : `${path}?at=${playhead.at}`);
  const shown = playhead.isAtEnd || !(past.data ?? past.error) ? latest : past;
  return (
    <Panel title="Front" aside={shown.data && `at evaluation ${rounded(shown.data.evaluations)}`}>
      <Loaded resource={shown} waiting="Finding the front…">
        {(front) =>
          front.size > 0 ? (
            <Points id={row.id} front={front} latest={shown === latest ? undefined : latest.data} />
          ) : (
            <p class="empty">There is no feasible point yet.</p>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Points({ id, front, latest }: { id: string; front: FrontView; latest?: FrontView }) {
  const { points, size, hypervolume, isExact } = front;
  const [chosen, choose] = useParameter('point');
  const [view, setView] = useState(0);
  const index = points.findIndex(({ evaluation }) => String(evaluation) === chosen);
  const charts = frontCharts(front, { latest: latest?.points, chosen: points[index] });
  const draw = useCallback(charts[view].draw, [front, latest, index, view]);
  const step = (by: number) => () => choose(String(points[index + by].evaluation));
  return (
    <>
      <p class="selection">
        <strong>{size === 1 ? '1 point' : `${rounded(size)} points`}</strong>
        {points.length < size && `, of which ${rounded(points.length)} are drawn`}
        {`, hypervolume ${isExact ? '' : 'about '}${rounded(hypervolume)}`}
      </p>
      <div class="front" onClick={(event) => choose(idNear(event) ?? chosen)}>
        <Chart draw={draw} />
      </div>
      <div class="controls">
        {charts.length > 1 && (
          <select
            aria-label="Objectives"
            onChange={({ currentTarget }) => setView(currentTarget.selectedIndex)}
          >
            {charts.map(({ name, caption }) => (
              <option key={name}>{caption}</option>
            ))}
          </select>
        )}
        <Button isDisabled={index <= 0} onClick={step(-1)}>
          Previous point
        </Button>
        <Button isDisabled={index === points.length - 1} onClick={step(1)}>
          Next point
        </Button>
      </div>
      <div aria-live="polite">
        {index < 0 ? (
          <p class="note readout">Click a point to see its values.</p>
        ) : (
          <Point id={id} evaluation={points[index].evaluation} />
        )}
      </div>
    </>
  );
}

/** The id of the dot or the line that is nearest to a click, since either is too thin to hit. */
function idNear({ currentTarget, clientX, clientY }: MouseEvent): string | undefined {
  const shapes = (currentTarget as Element).querySelectorAll<SVGGeometryElement>('[data-id]');
  let nearest = { id: undefined as string | undefined, distance: REACH };
  for (const shape of shapes) {
    for (const { x, y } of placesOf(shape)) {
      const distance = Math.hypot(x - clientX, y - clientY);
      if (distance < nearest.distance) nearest = { id: shape.dataset.id, distance };
    }
  }
  return nearest.id;
}

/** On the screen: a dot's centre, or places along a line. */
function placesOf(shape: SVGGeometryElement): DOMPoint[] {
  const own =
    shape instanceof SVGCircleElement
      ? [{ x: shape.cx.baseVal.value, y: shape.cy.baseVal.value }]
      : Array.from({ length: shape.getTotalLength() / STEP }, (_, index) =>
          shape.getPointAtLength(index * STEP),
        );
  const toScreen = shape.getScreenCTM()!;
  return own.map(({ x, y }) => new DOMPoint(x, y).matrixTransform(toScreen));
}

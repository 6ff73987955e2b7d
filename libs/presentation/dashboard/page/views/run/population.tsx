import { formatOfFitness } from '@isoline/charts';
import { rounded } from '@isoline/report';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Frame, FrameMember } from '../../../src/views';
import { Panel } from '../../components/panel';
import { useSize } from '../../components/size';
import { Loaded } from '../../components/states';
import { palette } from '../../components/theme';
import type { Resource } from '../../state/resource';
import { barsOf, paint, rowHeightOf } from './raster';

const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

/** The labels of more would hide their members. */
const MAX_LABELLED_ISLANDS = 12;

const LEGENDS: Record<Frame['cellKind'], Record<string, string>> = {
  bits: { zero: '0', one: '1', marked: 'against the majority' },
  bases: { zero: '0', one: '1', marked: 'start or stop of a gene' },
  values: { zero: 'least value', high: 'greatest value' },
};

export function Population({ frame }: { frame: Resource<Frame> }) {
  return (
    <Panel title="Population" aside={frame.data && `after evaluation ${rounded(frame.data.at)}`}>
      <Loaded resource={frame} waiting="Replaying…">
        {(data) =>
          data.size > 0 ? <Raster frame={data} /> : <p class="empty">Nobody has been born yet.</p>
        }
      </Loaded>
    </Panel>
  );
}

function Raster({ frame }: { frame: Frame }) {
  const { members, selection, islands, eligible, size, cellKind, isSelected } = frame;
  const container = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, point] = useState<number>();
  const box = useSize(container);
  const rowHeight = rowHeightOf(frame, box.height);
  const member = pointed === undefined ? undefined : members.at(pointed);
  const bars = barsOf(frame);

  useLayoutEffect(() => {
    const panel = container.current!.parentElement!;
    const colourOf = (swatch: string): string =>
      getComputedStyle(panel.querySelector(`.swatch.${swatch}`)!).backgroundColor;
    paint(canvas.current!, frame, box, colourOf);
  }, [frame, box, palette.use()]);

  function step(event: KeyboardEvent): void {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    point(Math.min(members.length - 1, Math.max(0, (pointed ?? -1) + KEY_STEPS[event.key])));
  }

  return (
    <>
      {/* A lone individual is not selected. */}
      <p class="selection" hidden={size === 1 || !isSelected}>
        <strong>
          {[...new Set((islands ?? [selection]).map(({ strategy }) => strategy))].join(', ')}
        </strong>
        {islands
          ? ` on ${islands.length} islands: `
          : `, threshold ${selection.threshold}, ${selection.sampler}: `}
        <strong>{`${rounded(eligible)} of ${rounded(size)} eligible`}</strong>
      </p>
      <div class="legend note">
        <div>
          {Object.entries(LEGENDS[cellKind]).map(([name, label]) => (
            <Swatch key={name} name={name} label={label} />
          ))}
        </div>
        {bars.map((bar) => (
          <Swatch key={bar} name={bar} label={bar} />
        ))}
      </div>
      <div class="raster" ref={container}>
        <canvas
          ref={canvas}
          role="img"
          aria-label="The genomes, a row for each member. The arrow keys read them out."
          tabIndex={0}
          onPointerMove={({ offsetY }) => point(Math.max(0, Math.floor(offsetY / rowHeight)))}
          onPointerLeave={() => point(undefined)}
          onBlur={() => point(undefined)}
          onKeyDown={step}
        />
        {boundariesOf(frame).map(({ row, kind, label }) => (
          <div key={row} class={`threshold ${kind}`} style={{ top: row * rowHeight }}>
            {label && <span>{label}</span>}
          </div>
        ))}
        {member && <div class="pointed" style={{ top: pointed! * rowHeight, height: rowHeight }} />}
      </div>
      <p class="note readout" aria-live="polite">
        {member ? describeMember(member, frame) : describeRows(frame, bars.includes('weight'))}
      </p>
    </>
  );
}

/** The rows at which an island begins or, without islands, at which the eligible end. */
function boundariesOf({
  members,
  islands,
}: Frame): { row: number; kind: string; label?: string }[] {
  if (!islands) {
    const row = members.findIndex(({ isEligible }) => !isEligible);
    return row < 0 ? [] : [{ row, kind: '', label: 'not eligible' }];
  }
  const isLabelled = islands.length <= MAX_LABELLED_ISLANDS;
  return members.flatMap(({ island = 0 }, row) => {
    const label = isLabelled ? `Island ${island}: ${islands[island].strategy}` : undefined;
    return island === members[row - 1]?.island ? [] : { row, kind: 'island', label };
  });
}

const Swatch = ({ name, label }: { name: string; label: string }) => (
  <span>
    <i class={`swatch ${name}`} />
    {label}
  </span>
);

const describeMember = (
  { bornAt, island, fitness, objectives, violation, weight, isEligible }: FrameMember,
  { members }: Frame,
): string =>
  [
    `Born at ${rounded(bornAt)}`,
    island !== undefined && `on island ${island}`,
    fitness !== null
      ? `fitness ${formatOfFitness(members.map((other) => other.fitness ?? NaN))(fitness)}`
      : objectives
        ? `objectives ${objectives.map(rounded).join('; ')}`
        : 'its evaluation failed',
    violation && `violation ${rounded(violation)}`,
    weight !== null && `weight ${rounded(weight)}`,
    isEligible ? 'eligible' : 'not eligible',
  ]
    .filter(Boolean)
    .join(' · ');

function describeRows(
  { members, size, loci, cellKind, isSelected, islands }: Frame,
  hasWeights: boolean,
): string {
  const columns = members[0].cells.length;
  return [
    isSelected &&
      (hasWeights
        ? 'A row for each member, the heaviest first.'
        : 'Your strategy is not run here.'),
    !isSelected && 'A row for each member, the best first.',
    islands && members.some(({ isEligible }) => !isEligible) && 'A pale one is not eligible.',
    members.length < size && `An even sample of ${members.length} members.`,
    cellKind !== 'bases' && columns < loci && `${columns} of ${rounded(loci)} loci.`,
  ]
    .filter(Boolean)
    .join(' ');
}

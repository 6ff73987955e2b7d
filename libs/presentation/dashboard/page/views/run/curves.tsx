import { type Axis, type LineChart, lineChart, type Point, type Series } from '@isoline/charts';
import type { Story } from '@isoline/lab';
import { ageSeries, fitnessPlot, recordOf } from '@isoline/report';
import { useCallback, useMemo } from 'preact/hooks';
import type { PanelName, Row, RunView } from '../../../src/views';
import { Chart } from '../../components/chart';
import { Panel } from '../../components/panel';
import { runPath } from '../../client';
import { useResource, useTick } from '../../state/resource';
import { ChangeList } from './change-list';
import type { Playhead } from './playhead';
import { Timeline } from './timeline';

/** An epoch that lasts this share of the chart is shaded as a plateau. */
const MIN_PLATEAU = 1 / 20;
/** A fork keeps at least this share of the chart, however far its parent goes. */
const MIN_FORK = 1 / 4;
const GREY = 7;

/** What the small charts show. One without a series is left out. */
const MEASURES: {
  title: string;
  aside?: string;
  y: Axis;
  seriesOf: (story: Story) => Series[];
  /** It is left out of a run without this. */
  panel?: PanelName;
}[] = [
  {
    title: 'Diversity',
    y: { label: 'Distance' },
    seriesOf: ({ samples }) => [
      { colour: 3, points: samples.map(({ evaluation: x, diversity: y }) => ({ x, y })) },
    ],
  },
  {
    title: 'Neutral share',
    panel: 'neutrality',
    y: { label: 'Of births', percent: true, domain: [0, 1] },
    seriesOf: (story) => [{ colour: 2, points: neutralShares(story) }],
  },
  {
    title: 'Helix age',
    aside: 'dashed: mutation alone',
    y: { label: 'Age' },
    seriesOf: (story) =>
      story.helix ? ageSeries(story, 'evaluation').map(({ label: _, ...series }) => series) : [],
  },
];

interface Props {
  readonly row: Row;
  readonly story: Story;
  readonly playhead: Playhead;
}

const timeAxis = (span: number): Axis => ({
  label: 'Evaluations',
  domain: [0, span],
  compact: true,
});

const cursorOf = ({ at, seek }: Playhead, span: number) => ({
  cursor: at / span,
  onSeek: (share: number) => seek(share * span),
});

export function Fitness({ row: { evaluations, parent: parentId }, story, playhead }: Props) {
  const title = story.objectives ? 'Hypervolume' : 'Fitness';
  const parent = useParent(parentId);
  const span = Math.max(1, evaluations, Math.min(parent?.evaluations ?? 0, evaluations / MIN_FORK));
  const draw = useCallback(
    (width: number) => {
      const plot = fitnessPlot(story, evaluations);
      // What is drawn last lies on top, so the order turns round while the colours stay.
      const own = plot.series.map((series, colour) => ({ ...series, colour }));
      const record = parent && recordOf(parent.story, Math.min(span, parent.evaluations));
      const beneath = record ? [{ ...record, label: "Parent's best", colour: GREY }] : [];
      return lineChart({
        ...plot,
        title,
        width,
        height: 230,
        x: timeAxis(span),
        series: [...beneath, ...own.reverse()],
        spans: epochsOf(story, evaluations).filter(
          ({ from, to }) => to - from >= MIN_PLATEAU * span,
        ),
      });
    },
    [story, parent?.story, span],
  );
  return (
    <Panel title={title} aside="Plateaus are shaded, and swaps are marked">
      <Chart draw={draw} {...cursorOf(playhead, span)}>
        <Timeline playhead={playhead} end={evaluations} span={span} population={story.population} />
      </Chart>
      <ChangeList changes={story.changes} onSeek={playhead.seek} />
    </Panel>
  );
}

export const Measures = ({ panels, ...props }: Props & Pick<RunView, 'panels'>) => (
  <div class="measures">
    {MEASURES.filter(({ panel }) => !panel || panels.includes(panel)).map((measure) => (
      <Measure key={measure.title} {...measure} {...props} />
    ))}
  </div>
);

function Measure(props: Props & (typeof MEASURES)[number]) {
  const { title, aside, y, seriesOf, row, story, playhead } = props;
  const span = Math.max(1, row.evaluations);
  const series = useMemo(() => seriesOf(story), [story]);
  const axes = { x: { ...timeAxis(span), ticks: 3 }, y: { ...y, ticks: 3 } };
  const draw = useCallback(
    (width: number) => lineChart({ title, width, height: 96, ...axes, series }),
    [series, span],
  );
  return (
    series.length > 0 && (
      <Panel title={title} aside={aside}>
        <Chart draw={draw} {...cursorOf(playhead, span)} />
      </Panel>
    )
  );
}

/** A fork's parent, unless that has been removed. */
function useParent(id: string | null): { story: Story; evaluations: number } | undefined {
  const row = useResource<Row>(id ? runPath(id) : undefined, useTick(2000)).data;
  const view = useResource<RunView>(row && runPath(row.id, '/story'), row?.evaluations).data;
  return row && view && { story: view.story, evaluations: row.evaluations };
}

const epochsOf = ({ improvements }: Story, end: number): NonNullable<LineChart['spans']> =>
  improvements.map(({ evaluation }, index) => ({
    from: evaluation,
    to: improvements[index + 1]?.evaluation ?? end,
  }));

/** Of the births between two samples, the share that were exactly as fit as their mothers. */
const neutralShares = ({ samples }: Story): Point[] =>
  samples.slice(1).map(({ evaluation, neutralBirths }, before) => ({
    x: evaluation,
    y: (neutralBirths - samples[before].neutralBirths) / (evaluation - samples[before].evaluation),
  }));

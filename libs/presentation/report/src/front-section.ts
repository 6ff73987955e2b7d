import { type Axis, formatAmong, MAX_LINES, parallelChart, scatterChart } from '@isoline/charts';
import { type Front, type FrontPoint, spreadOver } from '@isoline/lab';
import { type Column, type Figure, figures, note, type Section, tableOf, text } from './document';
import type { RunContext } from './run-context';
import { describeSettings, rounded, shortened } from './wording';

const MAX_ROWS = 20;
/** With more objectives, there would be too many pairs to draw. */
const MAX_IN_PAIRS = 3;

const GREY = 7;

type Vertex = Pick<FrontPoint, 'evaluation' | 'objectives'>;

interface FrontChart extends Omit<Figure, 'svg'> {
  /** Each point has its evaluation as its id. */
  readonly draw: (width?: number) => string;
}

/**
 * The front against each pair of its objectives, or beyond three of them in parallel coordinates.
 * A page may mark one point, and lay an earlier front's dots over those of the latest.
 */
export function frontCharts(
  { objectives, points }: Pick<Front, 'objectives'> & { readonly points: readonly Vertex[] },
  { latest, chosen }: { readonly latest?: readonly Vertex[]; readonly chosen?: Vertex } = {},
): FrontChart[] {
  const names = objectives.map(({ name }) => shortened(name, 40));
  const axes = objectives.map(({ direction }, at): Axis => ({
    label: `${names[at]} (${direction.slice(0, 3)})`,
  }));
  if (objectives.length > MAX_IN_PAIRS) {
    const caption =
      points.length > MAX_LINES ? `${MAX_LINES} points of the front` : 'The points of the front';
    const lines = points.map((point) => point.objectives);
    const ids = points.map(({ evaluation }) => evaluation);
    const chart = { title: caption, axes, lines, ids, chosen: chosen?.objectives };
    return [{ name: 'front', caption, draw: (width) => parallelChart({ ...chart, width }) }];
  }
  return axes.flatMap((y, second) =>
    axes.slice(0, second).map((x, first): FrontChart => {
      const caption = `${names[second]} against ${names[first]}`;
      const dotOf = ({ objectives }: Vertex) => ({ x: objectives[first], y: objectives[second] });
      const series = [
        latest && { label: 'Latest', colour: GREY, points: latest.map(dotOf) },
        {
          label: 'Front',
          colour: 0,
          points: points.map((own) => ({ ...dotOf(own), id: own.evaluation })),
        },
        chosen && { colour: 1, points: [dotOf(chosen)] },
      ].filter((own) => own !== undefined);
      const draw = (width?: number) => scatterChart({ title: caption, x, y, series, width });
      return { name: `front-${first + 1}-${second + 1}`, caption, draw };
    }),
  );
}

export const frontFigures = (front: Pick<Front, 'objectives' | 'points'>): Figure[] =>
  frontCharts(front).map(({ draw, ...figure }) => ({ ...figure, svg: draw() }));

function describeVariables(variables: object): string {
  const inShort = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return describeSettings(JSON.parse(JSON.stringify(variables, inShort)) as object);
}

export async function frontSection({ lab, summary }: RunContext): Promise<Section | undefined> {
  if (!summary.front) return undefined;
  const front = await lab.front(summary.id, { at: summary.evaluations });
  const { objectives, points } = front;
  if (points.length === 0) return { title: 'Front', blocks: [text('No point is feasible.')] };
  const point: Column<FrontPoint> = [
    points[0].variables ? 'Variables' : 'Genome',
    ({ variables, genome }) => shortened(variables ? describeVariables(variables) : genome!, 56),
  ];
  const listed = spreadOver(points, MAX_ROWS);
  const values = objectives.map(({ name }, at): Column<FrontPoint> => {
    const format = formatAmong(listed.map((own) => own.objectives[at]));
    return [name, (own) => format(own.objectives[at])];
  });
  const evaluation: Column<FrontPoint> = ['Evaluation', (own) => rounded(own.evaluation)];
  return {
    title: 'Front',
    blocks: [
      figures(...frontFigures(front)),
      tableOf(listed, [point], [...values, evaluation]),
      ...(points.length > MAX_ROWS
        ? [
            note(
              `${MAX_ROWS} of ${rounded(points.length)} points. "isoline front --json" gives all.`,
            ),
          ]
        : []),
    ],
  };
}

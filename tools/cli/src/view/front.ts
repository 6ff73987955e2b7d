import { type Front, type Member, spreadOver } from '@isoline/lab';
import { assignments, count, figure, shorten, table } from './text';

/** Of a large front, the text shows so many points; `--json` has them all. */
const SHOWN = 20;

const describeValues = (values: readonly number[]): string => values.map(figure).join(', ');

export const describeScore = ({
  fitness,
  objectives,
}: Pick<Member, 'fitness' | 'objectives'>): string =>
  objectives ? describeValues(objectives) : fitness === null ? 'failed' : figure(fitness);

export const describeHypervolume = (
  hypervolume: number,
  isExact: boolean,
  reference: readonly number[],
): string =>
  `${isExact ? '' : 'about '}${figure(hypervolume)}, against the reference point ${describeValues(reference)}`;

export function describeFront(front: Front): string {
  const { evaluations, objectives, hypervolume, isExact, reference, points } = front;
  if (points.length === 0)
    return `None of the first ${count(evaluations)} evaluations is feasible.`;
  const rows = spreadOver(points, SHOWN).map((point) => [
    ...point.objectives.map(figure),
    count(point.evaluation),
    shorten(point.variables ? assignments(point.variables) : point.genome!, 80),
  ]);
  const outside = points.filter((point) =>
    point.objectives.some((value, at) =>
      objectives[at].direction === 'minimize' ? value >= reference![at] : value <= reference![at],
    ),
  ).length;
  const headings = [
    ...objectives.map(({ name, direction }) => `${shorten(name, 24)} (${direction.slice(0, 3)})`),
    'EVALUATION',
  ];
  return [
    table(
      [[...headings, points[0].variables ? 'VARIABLES' : 'GENOME'], ...rows],
      [...headings.keys()],
    ),
    '',
    `${count(points.length)} point${points.length === 1 ? '' : 's'} after ${count(evaluations)} evaluations.${points.length > SHOWN ? ` These are ${SHOWN} of them; --json has all.` : ''}`,
    `Hypervolume ${describeHypervolume(hypervolume, isExact, reference!)}.`,
    ...(outside > 0
      ? [`Points beyond the reference point add nothing to it: ${count(outside)} here.`]
      : []),
  ].join('\n');
}

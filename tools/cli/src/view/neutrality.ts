import type { Descent, Lineage, Plateaus, Summary } from '@isoline/lab';
import { FRONT_LINEAGE, hasParents, lengthOf, RIVALS } from '@isoline/report';
import { describeScore } from './front';
import { count, figure, table } from './text';

/** Of a long lineage, the text shows so many steps; `--json` has the rest. */
const SHOWN = 60;

const thinned = <Item>(items: readonly Item[]): Item[] =>
  items.filter(
    (_, index) => index % Math.ceil(items.length / SHOWN) === 0 || index === items.length - 1,
  );

function originOf({ change, distance, isCrossed }: Descent, run: Summary): string {
  if (change === 'founder') return 'a founder';
  const length = figure(lengthOf(run, distance));
  if (isCrossed) return `crossed, ${length} from its nearer parent`;
  return hasParents(run) ? `mutated, ${length} from its parent` : `${length} from its rival`;
}

export function describePlateaus({ count: all, epochs }: Plateaus, run: Summary): string {
  if (all === 0 && run.front)
    return 'The run has too few feasible points to measure a hypervolume yet.';
  if (all === 0) return `The run has no ${run.best ? 'feasible point' : 'best individual'} yet.`;
  const rows = epochs.map(({ fitness, from, length, centroidTravel, escape }) => [
    figure(fitness),
    count(from),
    count(length),
    centroidTravel?.toFixed(2) ?? '',
    escape
      ? `birth ${count(escape.evaluation)}: ${originOf(escape, run)}${escape.island === undefined ? '' : `, on island ${escape.island}`}`
      : 'none yet',
  ]);
  const note =
    epochs.length < all
      ? `\nThese are the ${count(epochs.length)} longest of ${count(all)} epochs.`
      : '';
  return (
    table(
      [
        [run.front ? 'HYPERVOLUME' : 'FITNESS', 'FROM', 'LENGTH', 'CENTROID MOVED', 'ESCAPE'],
        ...rows,
      ],
      [0, 1, 2, 3],
    ) + note
  );
}

export function describeLineage(lineage: Lineage, run: Summary): string {
  const {
    counts: { neutral, better, worse },
    steps,
    migrations,
  } = lineage;
  if (steps.length === 0) return 'The run has no best individual yet.';
  const telling =
    steps.length <= SHOWN ? steps : steps.filter(({ change }) => change !== 'neutral');
  const shown = thinned(telling);
  const rows = shown.map((step) => [
    count(step.depth),
    count(step.evaluation),
    describeScore(step),
    ...(migrations ? [String(step.island)] : []),
    step.change,
    originOf(step, run),
  ]);
  const all = neutral + better + worse;
  return [
    table(
      [
        [
          'STEP',
          'BORN AT',
          run.front ? 'OBJECTIVES' : 'FITNESS',
          ...(migrations ? ['ISLAND'] : []),
          'CHANGE',
          'ORIGIN',
        ],
        ...rows,
      ],
      migrations ? [0, 1, 2, 3] : [0, 1, 2],
    ),
    `\n${count(all)} steps from a founder: ${count(neutral)} neutral, ${count(better)} better, ${count(worse)} worse.${shown.length <= all ? ' Some are left out here; --json has more.' : ''}`,
    ...(hasParents(run) ? [] : [RIVALS]),
    ...(run.front ? [FRONT_LINEAGE] : []),
    ...(run.best?.constraints
      ? ['A step is judged by its violation first, and then by its fitness.']
      : []),
    ...describeMigrations(lineage),
  ].join('\n');
}

function describeMigrations({ counts, steps, migrations }: Lineage): string[] {
  if (!migrations) return [];
  if (migrations.length === 0) return [`The line never left island ${steps[0].island}.`];
  const rows = thinned(migrations).map(({ depth, evaluation, generation, from, to }) =>
    [depth, evaluation, generation, from, to].map(count),
  );
  const all = counts.migrations!;
  return [
    `\n${table([['STEP', 'MIGRATED AT', 'GENERATION', 'FROM', 'TO'], ...rows], [0, 1, 2, 3, 4])}`,
    `\n${count(all)} migration${all === 1 ? '' : 's'}, from island ${steps[0].island} to island ${steps.at(-1)!.island}.${rows.length < all ? ' Some are left out here; --json has more.' : ''}`,
  ];
}

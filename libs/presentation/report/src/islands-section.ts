import { selectionOn } from '@isoline/algorithms';
import { lineChart, stripChart } from '@isoline/charts';
import type { Lineage, Story } from '@isoline/lab';
import { type Block, figures, note, type Section, tableOf, text } from './document';
import type { RunContext } from './run-context';
import { rounded } from './wording';

/** As many as the charts have colours. */
const MAX_DRAWN = 8;
const MAX_LISTED = 32;

const MEASURES = [
  ['Best', 'best'],
  ['Mean', 'mean'],
  ['Diversity', 'diversity'],
] as const;

type Islands = NonNullable<Story['settings']['islands']>;

function describeMigration({ topology, every, migrants }: Islands): string {
  if (migrants === 0) return 'no migration';
  const when = every === 1 ? 'every generation' : `every ${rounded(every)} generations`;
  return `each sends its ${migrants === 1 ? 'best' : `${rounded(migrants)} best`} to ${topology === 'ring' ? 'the next' : 'all the others'} ${when}`;
}

export function islandsSection({ story }: Pick<RunContext, 'story'>): Section | undefined {
  const { settings, samples, changes } = story;
  const latest = samples.at(-1);
  if (!settings.islands || !latest?.islands) return undefined;
  const { count } = settings.islands;
  const draw = (measure: 'best' | 'mean' | 'diversity', caption: string, label: string) => ({
    name: `islands-${measure}`,
    caption,
    svg: lineChart({
      title: caption,
      x: { label: 'Evaluations' },
      y: { label },
      series: latest.islands!.slice(0, MAX_DRAWN).map((_, island) => ({
        label: `Island ${island}`,
        points: samples.flatMap(({ evaluation: x, islands }) => {
          const y = islands![island][measure];
          return y === undefined ? [] : [{ x, y }];
        }),
      })),
    }),
  });
  const hasFitness = samples.some(({ islands }) => islands!.some(({ best }) => best !== undefined));
  const measures = MEASURES.filter(([, measure]) => hasFitness || measure === 'diversity');
  const cell = (value?: number): string => (value === undefined ? '' : rounded(value));
  return {
    title: 'Islands',
    blocks: [
      text(
        `${rounded(count)} islands${changes.length > 0 ? ', as they are now set' : ''}: ${describeMigration(settings.islands)}.`,
      ),
      figures(
        ...(hasFitness
          ? [
              draw('best', 'The best member of each island', 'Fitness'),
              draw('mean', 'The mean of each island', 'Fitness'),
            ]
          : []),
        draw('diversity', 'The diversity within each island', 'Mean distance'),
      ),
      tableOf(
        [...latest.islands.entries()].slice(0, MAX_LISTED),
        [
          ['Island', ([island]) => String(island)],
          ['Strategy', ([island]) => selectionOn(settings, island).strategy],
        ],
        measures.map(([heading, measure]) => [heading, ([, sample]) => cell(sample[measure])]),
      ),
      note(
        `The table is of generation ${rounded(latest.generation)}.${count > MAX_DRAWN ? ` The charts show the first ${MAX_DRAWN} islands, and the table up to ${MAX_LISTED}.` : ''}`,
      ),
    ],
  };
}

/** Where the best individual's ancestors lived. Nothing in a run without islands. */
export function migrationBlocks({ steps, migrations, counts }: Lineage): Block[] {
  if (!migrations) return [];
  const [founder, best] = [steps[0], steps.at(-1)!];
  if (migrations.length === 0) return [text(`Its ancestors never left island ${best.island}.`)];
  const arrivals = [{ evaluation: founder.evaluation, to: founder.island! }, ...migrations];
  const stays = arrivals.map(({ evaluation: from, to: island }, index) => ({
    island,
    from,
    to: arrivals[index + 1]?.evaluation ?? best.evaluation,
  }));
  const visited = [...new Set(stays.map(({ island }) => island))].sort((one, other) => one - other);
  const svg = stripChart({
    title: 'Migrations',
    x: { label: 'Evaluations' },
    series: ['An ancestor lived here'],
    rows: visited.slice(0, MAX_LISTED).map((island) => ({
      label: `Island ${island}`,
      stretches: stays
        .filter((stay) => stay.island === island)
        .map(({ from, to }) => ({ series: 0, from, to })),
    })),
  });
  return [
    text(
      `The line began on island ${founder.island}, migrated ${counts.migrations === 1 ? 'once' : `${rounded(counts.migrations!)} times`}, and ended on island ${best.island}.`,
    ),
    figures({ name: 'lineage-islands', caption: 'Where its ancestors lived', svg }),
    ...(counts.migrations! > migrations.length || visited.length > MAX_LISTED
      ? [note('The chart leaves some of the migrations out.')]
      : []),
  ];
}

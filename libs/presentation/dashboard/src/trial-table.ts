import type { Lab, Trial } from '@isoline/lab';
import { describeSettings, shortened } from '@isoline/report';
import type { Design } from '@isoline/spec';
import { achievementsIn, factorsOf, hasGoal, hasObjectives } from '@isoline/statistics';
import { type Column, pageOf } from './table';
import type { TablePage, TableQuery } from './table-views';
import { withoutFlags } from './wording';

const MAX_LABEL_LENGTH = 120;

/** A page of a sweep's concluded runs. Its own order is cell by cell. */
export async function trialTable(lab: Lab, id: string, query: TableQuery): Promise<TablePage> {
  const [design, { runs }] = await Promise.all([lab.design(id), lab.summary(id)]);
  const columns = columnsOf(design, Boolean(runs?.failed));
  const cells = design.cells.map(({ settings }, cell): [string, string] => [
    String(cell + 1),
    shortened(describeSettings(settings), MAX_LABEL_LENGTH),
  ]);
  return pageOf(
    {
      items: lab.trials(id),
      columns: () => columns,
      order: (one, other) => one.cell - other.cell,
      groups: new Map([['failed', 'Failed'], ...(cells.length > 1 ? cells : [])]),
      groupsOf: ({ cell, status }) => [String(cell + 1), status],
    },
    query,
  );
}

/** The best and the hit are those that the comparison counts. */
function columnsOf(design: Design, hasFailures: boolean): Column<Trial>[] {
  const achievementOf = achievementsIn(design);
  const column = (key: string, heading: string, valueOf: Column<Trial>['valueOf']) => ({
    ...{ key, heading, valueOf },
  });
  return [
    column('run', 'Run', ({ id }) => id),
    ...factorsOf(design).map((name) =>
      column(`settings.${name}`, name, ({ cell }) => design.cells[cell].settings[name]),
    ),
    column('replicate', 'Replicate', ({ replicate }) => replicate),
    column('status', 'Status', (trial) =>
      achievementOf(trial).isInfeasible ? `${trial.status}, infeasible` : trial.status,
    ),
    column(
      'best',
      hasObjectives(design) ? 'Hypervolume' : 'Best',
      (trial) => achievementOf(trial).best,
    ),
    column('evaluations', 'Evaluations', ({ evaluations }) => evaluations),
    design.cells.some(hasGoal) &&
      column('hit', 'Target hit at', (trial) => (achievementOf(trial).isHit ? trial.hitAt : null)),
    hasFailures && column('message', 'Why', ({ message }) => message && withoutFlags(message)),
  ].filter((own) => own !== false);
}

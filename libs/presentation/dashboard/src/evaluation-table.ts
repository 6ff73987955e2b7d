import type { Evaluation, Lab } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import { evaluationColumns, headerOf } from '@isoline/report';
import type { Design } from '@isoline/spec';
import { type Column, compareValues, pageOf } from './table';
import type { TablePage, TableQuery } from './table-views';

/** Of variables, and again of constraints and of metrics. */
const MAX_COLUMNS = 50;
const GROUPS = new Map([
  ['feasible', 'Feasible'],
  ['infeasible', 'Infeasible'],
  ['failed', 'Failed'],
]);

/** A page of a run's evaluations, in the columns of its export. Its own order is the best first. */
export async function evaluationTable(lab: Lab, id: string, query: TableQuery): Promise<TablePage> {
  const design = await lab.design(id);
  const { direction } = spaceOf(design.cells[0].setup.problem);
  const sign = direction === 'maximize' ? -1 : 1;
  const metrics = new Set<string>();
  const unused = new Set(['seconds', 'error']);
  async function* items(): AsyncGenerator<Evaluation> {
    for await (const evaluation of lab.evaluations(id)) {
      for (const name in evaluation.metrics) if (metrics.size < MAX_COLUMNS) metrics.add(name);
      if (evaluation.seconds !== null) unused.delete('seconds');
      if (evaluation.error !== null) unused.delete('error');
      yield evaluation;
    }
  }
  const sorted = query.sort.replace(/^-/, '');
  const sortedMetric = /^metrics\.(.*)/s.exec(sorted)?.slice(1) ?? [];
  unused.delete(sorted);
  return pageOf(
    {
      items: items(),
      columns: () =>
        columnsOf(design, new Set([...metrics, ...sortedMetric])).filter(
          ({ key }) => !unused.has(key),
        ),
      order: (one, other) =>
        compareValues(one.violation, other.violation) ||
        compareValues(one.fitness, other.fitness, sign),
      groups: GROUPS,
      groupsOf: ({ error, feasible }) =>
        error !== null
          ? ['failed']
          : feasible === undefined
            ? []
            : [feasible ? 'feasible' : 'infeasible'],
    },
    query,
  );
}

function columnsOf(design: Design, metrics: ReadonlySet<string>): Column<Evaluation>[] {
  const counts = new Map<string, number>();
  const columns = evaluationColumns(design, { names: metrics, hasMore: false }).filter(
    ({ name, prefix = name.replace(/\[.*/, '') }) =>
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1).get(prefix)! <= MAX_COLUMNS,
  );
  const header = headerOf(columns);
  return columns.map(({ name, prefix, valueOf }, index) => ({
    key: prefix ? `${prefix}.${name}` : name,
    heading: header[index],
    valueOf,
  }));
}

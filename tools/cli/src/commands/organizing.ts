import type { LabelChange, Listed } from '@isoline/lab';
import { type Filter, matches, pathsIn } from '@isoline/listing';
import { nearest, parseAssignment } from '@isoline/spec';
import { type Command, Option } from 'commander';
import { printJsonList, runsIn } from '../listing';
import { type LabelOptions, labelsIn, tagOption, withLabelOptions } from '../options';
import { act, notify, printLine, type Session } from '../session';
import { describeList } from '../view/list';
import { describeLabels } from '../view/run';
import { table } from '../view/text';

interface ListOptions extends Pick<Filter, 'where'> {
  readonly sweeps?: boolean;
  readonly tag?: string[];
}

export function addOrganizingCommands(program: Command): void {
  act<ListOptions>(
    program
      .command('ls')
      .description('list the runs, oldest first; without --json, a sweep takes one line')
      .argument('[sweep]', 'list the concluded runs of this sweep')
      .option('--sweeps', 'list the sweeps, and no runs')
      .addOption(tagOption('--tag <tag>', 'only those with this tag'))
      .addOption(
        new Option('--where <path=value>', 'only those with this setting; may repeat').argParser(
          (text, where: Filter['where'] = []) => [...where, parseAssignment(text)],
        ),
      ),
    ['isoline ls', 'isoline ls last', 'isoline ls --tag pilot --where problem.k=2'],
    list,
  );

  act<LabelOptions & Pick<LabelChange, 'untag' | 'note'>>(
    withLabelOptions(
      program
        .command('label')
        .description(
          'name, tag or annotate a run or a sweep; empty text takes a name or a note away',
        )
        .argument('<run>'),
    )
      .addOption(tagOption('--untag <tag>', 'take a tag away'))
      .option('--note <text>', 'replace its note'),
    ["isoline label last --name baseline --tag pilot --note 'Before the mesh was refined.'"],
    async ({ lab, options, print }, run) => {
      const { untag, note } = options;
      await print(await lab.label(run, { ...labelsIn(options), untag, note }), (summary) =>
        table([[summary.runs ? 'Sweep' : 'Run', summary.id], ...describeLabels(summary)]),
      );
    },
  );

  act(
    program
      .command('rm')
      .description('delete runs or sweeps, stopping them if need be; their forks stay whole')
      .argument('<runs...>'),
    ['isoline rm k3f9', 'isoline rm baseline last'],
    async ({ lab, print }, ...runs) => {
      // All are found first, so that a wrong name deletes nothing, and `last` means one run.
      const found = new Set<string>();
      for (const run of runs) found.add(await lab.resolve(run));
      // A sweep's own run is refused, so it goes first.
      const ids = [...found].sort((one, other) => +other.includes('.') - +one.includes('.'));
      for (const id of ids) await lab.remove(id);
      await print({ id: ids[0], ids }, () => `Removed ${ids.join(', ')}.`);
    },
  );
}

async function list({ lab, options }: Session<ListOptions>, sweep?: string): Promise<void> {
  const { json, sweeps, tag: tags, where = [] } = options;
  const filter = { tags, where };
  const run = sweep === undefined ? undefined : await lab.resolve(sweep);
  const all = await lab.list({ profiles: !json || where.length > 0, run });
  warnOfUnknownPaths(all, filter);
  const kept = all.filter((own) => (!sweeps || own.runs) && matches(own, filter));
  const listed = !sweeps && (json || run) ? runsIn(lab, kept, filter) : kept;
  if (json) return printJsonList(listed);
  const rows: Listed[] = [];
  for await (const row of listed) rows.push(row);
  const none = all.length > 0 ? 'No run matches.' : 'No runs yet. Start one: isoline run SPEC';
  await printLine(rows.length > 0 ? describeList(rows) : none);
}

function warnOfUnknownPaths(runs: readonly Listed[], { where = [] }: Filter): void {
  if (where.length === 0 || runs.length === 0) return;
  const known = pathsIn(runs);
  for (const [path] of where.filter(([path]) => !known.has(path)))
    notify(`No run has ${path}. Did you mean ${nearest(path, [...known])}?`);
}

import { algorithmOf, algorithms, selectionOn, selectionsIn } from '@isoline/algorithms';
import { MAX_EXACT_OBJECTIVES } from '@isoline/core';
import type { Champion, Story, Summary } from '@isoline/lab';
import { isBuiltIn, spaceOf, type Values } from '@isoline/landscapes';
import { describeHypervolume } from './front';
import { statusOf } from '@isoline/listing';
import { plot } from './plot';
import { describeProblem } from './problem';
import { assignments, count, duration, figure, shorten, table } from './text';

const LISTED_CHANGES = 20;

export function describeSelection({
  strategy,
  threshold,
  sampler,
  tournamentSize,
}: Story['settings']['selection']): string {
  const drawing = sampler === 'tournament' ? `tournament of ${tournamentSize}` : sampler;
  return `${strategy}, ${threshold === 'none' ? 'no threshold' : `threshold ${threshold}`}, ${drawing}`;
}

/** One for each of the selections that islands take in turn. */
export const describeSelections = (selections: readonly Story['settings']['selection'][]): string =>
  selections.map(describeSelection).join(' | ');

export const describeLabels = ({ name, tags, note }: Summary): string[][] => [
  ...(name === null ? [] : [['Name', name]]),
  ...(tags.length > 0 ? [['Tags', tags.join(', ')]] : []),
  ...(note?.split('\n') ?? []).map((line, index) => [index === 0 ? 'Note' : '', line]),
];

export const describePeople = ({ owner, steeredBy }: Summary): string[][] => [
  ...(owner === null ? [] : [['Owner', owner]]),
  ...(steeredBy.length > 0 ? [['Steered by', steeredBy.join(', ')]] : []),
];

function facts(summary: Summary, causes: Story['causes']): string[][] {
  const { id, message, problem, seed, evaluations, generations, seconds, best, hitAt, digest } =
    summary;
  return [
    ['Run', `${id}  ${statusOf(summary)}`],
    ...describeLabels(summary),
    ...describePeople(summary),
    ...(message ? [['Why', message]] : []),
    ['Problem', describeProblem(problem)],
    ['Algorithm', summary.algorithm],
    [
      'Seed',
      problem && problem.seed !== seed ? `${seed} (problem: ${problem.seed})` : String(seed),
    ],
    [
      'Evaluations',
      `${count(evaluations)}${!algorithms.get(summary.algorithm)?.usesStrategy ? '' : ` in ${count(generations)} generation${generations === 1 ? '' : 's'}`}, ${duration(seconds)}`,
    ],
    ...describeWorkers(summary),
    ...(hitAt === null ? [] : [['Target hit', `at evaluation ${count(hitAt)}`]]),
    ...(best ? describeBest(best) : []),
    ...describeFront(summary),
    ...(summary.failures > 0
      ? [['Failures', `${count(summary.failures)}; "isoline watch" lists them`]]
      : []),
    ...causes.map(({ cause, count: times }) => ['', `${count(times)} × ${shorten(cause, 200)}`]),
    ...(summary.helixAge === null ? [] : [['Helix age', summary.helixAge.toFixed(3)]]),
    ['Digest', digest],
    ...(summary.traceId ? [['Trace', summary.traceId]] : []),
  ];
}

function describeFront({ id, problem, front, hypervolume }: Summary): string[][] {
  if (!front) return [];
  if (front.size === 0) return [['Front', 'no point so far is feasible']];
  const points = `${count(front.size)} point${front.size === 1 ? '' : 's'}`;
  const isExact = spaceOf(problem!).objectives!.length <= MAX_EXACT_OBJECTIVES;
  return [
    ['Front', `${points}; "isoline front ${id}" lists them`],
    ['Hypervolume', describeHypervolume(hypervolume!, isExact, front.reference)],
  ];
}

function describeWorkers({ problem, utilization, advice }: Summary): string[][] {
  if (!problem || isBuiltIn(problem) || utilization === null) return [];
  return [['Utilization', `${Math.round(100 * utilization)}%`], ...(advice ? [['', advice]] : [])];
}

function describeBest(best: Champion): string[][] {
  const { fitness, evaluation, mean, variables, genome } = best;
  return [
    ['Best', `${figure(fitness)} at evaluation ${count(evaluation)}`],
    ...(best.feasible === undefined ? [] : [['Feasible', describeFeasibility(best)]]),
    ...(mean === undefined
      ? []
      : [['Its mean', `${figure(mean)} in fresh evaluations; the best above is one lucky draw`]]),
    ...(variables ? describeVariables(variables) : [['Genome', shorten(genome!, 64)]]),
  ];
}

function describeFeasibility({ feasible, violation = 0, softCost }: Champion): string {
  if (softCost === undefined)
    return feasible
      ? 'yes'
      : `no point so far is; this one has the least violation, ${figure(violation)}`;
  const broken = `no: ${count(violation)} hard clause${violation === 1 ? '' : 's'} broken`;
  return `${feasible ? 'yes' : broken}, soft cost ${figure(softCost)}`;
}

const describeVariables = (variables: Values): string[][] =>
  Object.entries(variables).map(([name, value], index) => [
    index === 0 ? 'Variables' : '',
    shorten(assignments({ [name]: value }).replace('=', ' = '), 400),
  ]);

export const describeRun = (summary: Summary, causes: Story['causes'] = []): string =>
  table(facts(summary, causes));

function describeSettings({ population, settings }: Story): string[][] {
  const { scheme, replacement, elites, batch, islands, crossover, mutation, operators } = settings;
  const batches = batch > 1 ? `, batch ${batch}` : '';
  if (!algorithmOf(settings).usesStrategy) return batch > 1 ? [['Batch', count(batch)]] : [];
  const schemeDetail = {
    'steady-state': `, ${replacement} replacement${batches}`,
    generational: `, ${elites} elites`,
    paired: '',
  };
  return [
    ['Population', `${count(population)}, ${scheme}${schemeDetail[scheme]}`],
    ...(islands
      ? [
          [
            'Islands',
            `${count(islands.count)}; ${assignments({ topology: islands.topology, every: islands.every, migrants: islands.migrants })}`,
          ],
        ]
      : []),
    ['Selection', describeSelections(selectionsIn(settings))],
    [
      'Variation',
      operators
        ? assignments(operators)
        : `${crossover.kind} crossover at ${crossover.rate}, mutation at ${figure(mutation.perBit ?? mutation.perVariable!)} a ${mutation.perBit === undefined ? 'variable' : 'bit'}`,
    ],
  ];
}

function describeHelix({ helix }: Story): string[][] {
  if (!helix) return [];
  const ages =
    helix.old === null
      ? 'never ages without mutation'
      : `mature after ${count(helix.mature!)} generations, old after ${count(helix.old)}`;
  return [['Helix', `${ages}; the lowest sensible rate is ${figure(helix.lowestRate)}`]];
}

/** As they were at the latest sample. */
function describeIslands({ samples, settings, objectives }: Story): string[] {
  const latest = samples.at(-1);
  if (!latest?.islands) return [];
  // With several objectives, an island has no best and no mean.
  const measures = objectives ? (['diversity'] as const) : (['best', 'mean', 'diversity'] as const);
  const rows = latest.islands.map((sample, island) => [
    String(island),
    ...measures.map((name) => (sample[name] === undefined ? '' : figure(sample[name]))),
    selectionOn(settings, island).strategy,
  ]);
  const headings = ['ISLAND', ...measures.map((name) => name.toUpperCase()), 'STRATEGY'];
  const numeric = [...headings.keys()].slice(0, -1);
  return [`In generation ${count(latest.generation)}:\n${table([headings, ...rows], numeric)}`];
}

export const describeChange = ({ set, rules = [] }: Omit<Story['changes'][number], 'at'>): string =>
  assignments(set) + rules.map((rule, index) => `${index ? ',' : ' by'} rules[${rule}]`).join('');

export function describeStory(summary: Summary, story: Story): string {
  const { stop, changes, firings, forkedAt } = story;
  const earlier = firings + changes.filter(({ rules }) => !rules).length - LISTED_CHANGES;
  const rows = [
    ...facts(summary, story.causes),
    ...(forkedAt === null
      ? []
      : [['Forked', `from ${summary.parent} after evaluation ${count(forkedAt)}`]]),
    ...describeSettings(story),
    ...describeHelix(story),
    ['Stop', assignments(stop)],
    ...story.warnings.map((warning) => ['Warning', warning]),
    ...(story.settings.rules ?? []).map(({ when, set }, index) => [
      `rules[${index}]`,
      `when ${assignments(when)}: ${assignments(set)}`,
    ]),
    ...(earlier > 0 ? [['Swaps', `${count(earlier)} earlier ones, and:`]] : []),
    ...changes
      .slice(-LISTED_CHANGES)
      .map((change) => ['Swap', `after ${count(change.at)}: ${describeChange(change)}`]),
    ...story.steering
      .slice(-LISTED_CHANGES)
      .map(({ at, action, by }, index) => [
        index === 0 ? 'Steering' : '',
        `after ${count(at)}: ${action} by ${by}`,
      ]),
  ];
  const drawn = (summary.best ?? summary.front) ? [plot(story, summary.evaluations)] : [];
  return [table(rows), ...describeIslands(story), ...drawn].join('\n\n');
}

export const describeCounts = ({ all, concluded, failed }: NonNullable<Summary['runs']>): string =>
  `${count(concluded)} of ${count(all)} runs${failed > 0 ? `, ${count(failed)} failed` : ''}`;

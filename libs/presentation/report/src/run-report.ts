import { algorithmOf } from '@isoline/algorithms';
import { lineChart } from '@isoline/charts';
import { MAX_EXACT_OBJECTIVES } from '@isoline/core';
import type { Champion, Lab, Story, Summary } from '@isoline/lab';
import { changesSection } from './changes-section';
import { facts, figures, note, type Report, type Section } from './document';
import { fitnessPlot } from './fitness-plot';
import { fitnessRangeOf } from './fitness-range';
import { frontSection } from './front-section';
import { islandsSection } from './islands-section';
import { helixSection, lineageSection, plateausSection } from './neutrality-sections';
import { rbfSection } from './rbf-section';
import type { RunContext } from './run-context';
import { specSection } from './spec-section';
import { bestPointSection, variablesSection } from './variable-sections';
import { describeProblem, rounded } from './wording';

/** Gives nothing where it does not apply to the run. */
type RunSection = (context: RunContext) => Section | undefined | Promise<Section | undefined>;

const SECTIONS: readonly RunSection[] = [
  result,
  bestPointSection,
  frontSection,
  progress,
  changesSection,
  variablesSection,
  rbfSection,
  islandsSection,
  helixSection,
  plateausSection,
  lineageSection,
  ({ story }) => specSection('Spec', story.spec, '"isoline run" makes the same run from it.'),
];

export const runReport = (lab: Lab, summary: Summary): Promise<Report> =>
  reportOf(lab, summary, SECTIONS);

/** The part of a report that fits below a notebook's cell. */
export const runOverview = (lab: Lab, summary: Summary): Promise<Report> =>
  reportOf(lab, summary, [result, bestPointSection, frontSection, progress]);

async function reportOf(
  lab: Lab,
  summary: Summary,
  wanted: readonly RunSection[],
): Promise<Report> {
  const context = { lab, summary, story: await lab.story(summary.id) };
  const sections: (Section | undefined)[] = [];
  for (const sectionOf of wanted) sections.push(await sectionOf(context));
  return {
    title: `Run ${summary.id}`,
    subtitle: `${summary.strategy}${algorithmOf(context.story.settings).usesStrategy ? ' selection' : ''} on ${summary.problem?.kind}, seed ${summary.seed}`,
    sections: sections.filter((section) => section !== undefined),
  };
}

function result({ summary, story }: RunContext): Section {
  const { status, stopReason, message, evaluations, generations, hitAt, best, parent } = summary;
  const why = stopReason ?? message;
  const rows: [string, string | null][] = [
    ['Status', why ? `${status} (${why})` : status],
    ['Problem', describeProblem(summary.problem!)],
    ['Algorithm', summary.algorithm],
    ['Forked', parent && `from ${parent} after evaluation ${rounded(story.forkedAt!)}`],
    [
      'Evaluations',
      rounded(evaluations) +
        (algorithmOf(story.settings).usesStrategy ? ` in ${rounded(generations)} generations` : ''),
    ],
    ['Failures', summary.failures > 0 ? rounded(summary.failures) : null],
    ['Target hit', hitAt === null ? null : `at evaluation ${rounded(hitAt)}`],
    ['Best', best && `${best.fitness} at evaluation ${rounded(best.evaluation)}`],
    ['Hypervolume', summary.front && describeHypervolume(summary, story)],
    ['Feasible', best?.feasible === undefined ? null : describeFeasibility(best)],
    [
      'Re-evaluated',
      best?.mean === undefined
        ? null
        : `${best.mean} on average. Fitness is noisy, and the best above is one draw.`,
    ],
    ['Digest', summary.digest],
  ];
  return {
    title: 'Result',
    blocks: [facts(...rows.filter((row): row is [string, string] => row[1] !== null))],
  };
}

function describeHypervolume({ hypervolume, front }: Summary, { objectives }: Story): string {
  if (front!.size === 0) return '0, since no point is feasible';
  const about = objectives!.length > MAX_EXACT_OBJECTIVES ? 'about ' : '';
  return `${about}${hypervolume}, against the reference point ${front!.reference.join(', ')}`;
}

const describeFeasibility = ({ feasible, violation }: Champion): string =>
  feasible
    ? 'yes'
    : `no: nothing found is feasible, and the least violation is ${rounded(violation!)}`;

async function progress(context: RunContext): Promise<Section | undefined> {
  const { best, front, evaluations } = context.summary;
  if (!best && !front?.size) return undefined;
  const { holds, notesOn } = await fitnessRangeOf(context);
  const plot = fitnessPlot(context.story, evaluations);
  const series = plot.series.map((own) => ({
    ...own,
    points: own.points.filter(({ y }) => holds(y)),
  }));
  const draw = (name: string, caption: string, log: boolean) => ({
    name,
    caption,
    svg: lineChart({
      ...plot,
      series,
      title: caption,
      x: { label: 'Evaluations', log, domain: [Number(log), evaluations] },
    }),
  });
  return {
    title: 'Progress',
    blocks: [
      figures(draw('fitness', plot.y.label, false), draw('fitness-log', 'On a log scale', true)),
      ...notesOn(plot.series.flatMap(({ points }) => points.map(({ y }) => y))),
      ...(best?.constraints
        ? [note("The best so far counts feasible points only. The population's lines count all.")]
        : []),
    ],
  };
}

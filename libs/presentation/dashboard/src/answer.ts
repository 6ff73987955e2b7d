import type { Story, Summary } from '@isoline/lab';
import { isBuiltIn, spaceOf } from '@isoline/landscapes';
import {
  hasParents,
  note,
  percent,
  rounded,
  type Section,
  tableOf,
  text,
  titleOfBest,
} from '@isoline/report';
import { describePoint } from './points';
import type { PanelName } from './views';

/** Whether single evaluations mean something to a user. On a built-in landscape of bits, only the population does. */
function hasPoints({ problem }: Summary): boolean {
  const { variables, objectives } = spaceOf(problem!);
  return !isBuiltIn(problem!) || variables !== undefined || objectives !== undefined;
}

/** Those that mean something for the run. */
export function panelsOf(summary: Summary): PanelName[] {
  const { variables, objectives } = spaceOf(summary.problem!);
  // A lone variable has all the importance, so only the fitness against it could tell something.
  const [first, second] = Object.values(variables?.declared ?? {});
  const isPlotted = first !== undefined && first.type !== 'permutation' && !objectives;
  const applies: Record<PanelName, boolean> = {
    front: objectives !== undefined,
    evaluations: hasPoints(summary),
    variables: second !== undefined || isPlotted,
    model: summary.problem!.kind.startsWith('rbf-'),
    lineage: hasParents(summary),
    neutrality: hasParents(summary) && !objectives,
  };
  return (Object.keys(applies) as PanelName[]).filter((name) => applies[name]);
}

/** What a run has found and how its evaluator fares, as far as that takes no pass over the history. */
export const answerOf = (summary: Summary, story: Story): Section[] =>
  [bestSection(summary), failuresSection(summary, story), workersSection(summary)].filter(
    (section) => section !== undefined,
  );

function bestSection(summary: Summary): Section | undefined {
  const { best, problem } = summary;
  if (!best || !hasPoints(summary)) return undefined;
  return { title: titleOfBest(best), blocks: describePoint(best, spaceOf(problem!)) };
}

function failuresSection({ failures }: Summary, { causes }: Story): Section | undefined {
  if (failures === 0) return undefined;
  const others = causes.reduce((left, { count }) => left - count, failures);
  return {
    title: 'Failures',
    blocks: [
      tableOf(
        others > 0 ? [...causes, { cause: 'Other reasons', count: others }] : causes,
        [['Reason', ({ cause }) => cause]],
        [['Attempts', ({ count }) => rounded(count)]],
      ),
    ],
  };
}

function workersSection({ problem, utilization, advice }: Summary): Section | undefined {
  if (utilization === null || isBuiltIn(problem!)) return undefined;
  return {
    title: 'Workers',
    blocks: [
      text(`They were busy evaluating for ${percent(utilization)} of their time.`),
      ...(advice ? [note(advice)] : []),
    ],
  };
}

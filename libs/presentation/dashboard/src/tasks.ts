import type { Lab } from '@isoline/lab';
import {
  htmlOf,
  lineageSection,
  rbfSection,
  runReport,
  sweepReport,
  variablesSection,
} from '@isoline/report';
import type { CompareOptions } from '@isoline/statistics';
import { evaluationTable } from './evaluation-table';
import { findingTasks } from './finding/tasks';
import { frameAt } from './frame';
import { modelBlocks } from './model';
import { evaluationAt, frontAt } from './points';
import { rowOf } from './row';
import { runView } from './run-view';
import { start, steer } from './steering';
import { sweepView } from './sweep-view';
import { trialTable } from './trial-table';

/** The task that gives the blocks of a section of a run's report. */
const blocksOf = (sectionOf: typeof lineageSection) => async (lab: Lab, id: string) =>
  (await sectionOf({ lab, summary: await lab.summary(id) }))?.blocks ?? [];

/** The operations that can take long. Arguments and results are JSON, so another process can run any of them. */
export const tasks = {
  start,
  steer,
  ...findingTasks,
  run: runView,
  frame: frameAt,
  front: frontAt,
  evaluation: evaluationAt,
  evaluations: evaluationTable,
  sweep: sweepView,
  trials: trialTable,
  list: async (lab: Lab) => (await lab.list()).map(rowOf).reverse(),
  lineage: blocksOf(lineageSection),
  variables: blocksOf(variablesSection),
  rbf: blocksOf(rbfSection),
  model: modelBlocks,
  report: async (lab: Lab, id: string, options: CompareOptions) => {
    const summary = await lab.summary(id);
    return htmlOf(await (summary.runs ? sweepReport : runReport)(lab, summary, options));
  },
};

export type TaskName = keyof typeof tasks;
export type TaskArguments<Name extends TaskName> =
  Parameters<(typeof tasks)[Name]> extends [Lab, ...infer Rest] ? Rest : never;
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

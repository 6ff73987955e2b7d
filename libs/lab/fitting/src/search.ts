import { InputError, IsolineError } from '@isoline/core';
import type { Lab, StartOptions, Summary } from '@isoline/lab';
import { datasetOf, defaultBudget, ModelEvaluator, ModelSelector } from '@isoline/rbf-gene';

/** With neither, the search has the table's default budget. */
export interface Limits {
  readonly evaluations?: number;
  readonly seconds?: number;
}

interface SearchOptions extends Limits {
  readonly labels?: StartOptions;
  /** Pauses the run. */
  readonly signal?: AbortSignal;
  /** The summary's progress is towards the limits. */
  readonly onProgress?: (summary: Summary) => void;
}

/**
 * Runs the evaluator's task until validation stagnates or a limit is reached. The run goes in rounds,
 * each as far as stagnation is then due, so where it ends does not depend on the clock.
 */
export async function searchForModel(
  lab: Lab,
  evaluator: ModelEvaluator,
  data: Uint8Array,
  options: SearchOptions = {},
): Promise<{ summary: Summary; selector: ModelSelector }> {
  const { signal, onProgress, seconds = Infinity } = options;
  const { evaluations = options.seconds ? Infinity : defaultBudget(evaluator) } = options;
  const { seed, ...problem } = evaluator.task;
  const selector = new ModelSelector(evaluator);
  const deadline = performance.now() + 1000 * seconds;
  /** A run counts only the time in which it is driven, and the selector takes time too. */
  const stopAfter = (spent: number) => ({
    evaluations: Math.min(evaluations, selector.stagnatesAt),
    ...(options.seconds && {
      seconds: Math.max(1, Math.round(1000 * spent + deadline - performance.now())) / 1000,
    }),
  });
  /** The summary with the reason for which the search ends, or undefined if it goes on. */
  const ended = (summary: Summary): Summary | undefined => {
    const isAtLimit = summary.stopReason !== 'evaluations' || summary.evaluations >= evaluations;
    if (signal?.aborted || isAtLimit) return summary;
    if (summary.evaluations >= selector.stagnatesAt)
      return { ...summary, stopReason: 'stagnation' };
    return performance.now() >= deadline ? { ...summary, stopReason: 'seconds' } : undefined;
  };

  let summary = await lab.submit(
    { problem, seed, stop: stopAfter(0) },
    { [problem.file]: data },
    options.labels,
  );
  const { id } = summary;
  for (;;) {
    const before = selector.latestEvaluation;
    for await (summary of lab.follow(id)) {
      const progress = Math.max(summary.seconds / seconds, summary.evaluations / evaluations);
      onProgress?.({ ...summary, progress: Math.min(1, progress) });
      if (signal?.aborted) await lab.pause(id);
    }
    if (summary.status === 'failed') throw new IsolineError(`Run ${id} failed: ${summary.message}`);
    for await (const champion of lab.champions(id))
      if (champion.evaluation > before) selector.add(champion);
    const last = ended(summary);
    if (last) return { summary: last, selector };
    await lab.resume(id, { stop: stopAfter(summary.seconds) });
  }
}

/** For a stored run, with all its champions added. Throws `InputError` if the run can have no model. */
export async function selectorOf(
  lab: Lab,
  { id, problem, runs, best }: Summary,
): Promise<ModelSelector> {
  if (runs) throw new InputError(`${id} is a sweep. Name one of its runs, such as ${id}.1.`);
  if (problem?.kind !== 'rbf-gene' && problem?.kind !== 'rbf-fixed')
    throw new InputError(`Run ${id} fits no table, so it has no model.`);
  if (!best) throw new InputError(`Run ${id} has made no evaluation yet.`);
  const dataset = datasetOf(problem, await lab.data(id));
  const selector = new ModelSelector(new ModelEvaluator(problem, dataset));
  for await (const champion of lab.champions(id)) selector.add(champion);
  return selector;
}

import { type BirthListener, FAILED, islandOfChild, type Population } from '@isoline/core';
import { BirthReader, History } from '@isoline/history';
import type { Evaluation, EvaluationOptions } from '@isoline/lab';
import { genomeOf, type Instance, spaceOf } from '@isoline/landscapes';
import {
  isSweep,
  populationOf,
  readProblem,
  readState,
  rerunning,
  timelineOf,
} from '@isoline/replay';
import { feasibilityIn, measuredIn } from './champions';
import { type RecordedAnswer, RecordedAnswers } from './recorded-answers';
import { summarize } from './summary';
import { thinned } from './thinning';
import { trialsIn } from './trials';

/** A commit can hold many births of long genomes, so they are handed over in batches of about so many loci. */
const BATCH_LOCI = 1 << 14;

/** Every birth of a run, in order and in batches. A sweep gives those of its concluded runs, each with the run's id. */
export async function* evaluationsIn(
  history: History,
  options?: EvaluationOptions,
): AsyncGenerator<Evaluation[], void> {
  if (!(await isSweep(history))) return yield* evaluationsOf(history, options);
  for await (const { id: run } of trialsIn(history, false, () => summarize(history, false)))
    for await (const batch of evaluationsOf(await History.open(history.store, run), options))
      yield batch.map((evaluation) => ({ run, ...evaluation }));
}

/** Births that are left out cost no more than a replay. */
export async function* evaluationsOf(
  history: History,
  { sample = Number.MAX_SAFE_INTEGER, from = 1 }: EvaluationOptions = {},
): AsyncGenerator<Evaluation[], void> {
  const [state, problem] = [await readState(history), await readProblem(history)];
  const { encoding, loci } = spaceOf(problem);
  const isSampled = thinned((await history.last()).standing.evaluations, sample);
  const isWanted = (evaluation: number): boolean => evaluation >= from && isSampled(evaluation);
  const population = populationOf({ ...state.setup, distinct: false });
  const answers = new RecordedAnswers(encoding);
  const batch: Evaluation[] = [];
  const isFull = (): boolean => batch.length * loci >= BATCH_LOCI;
  const listener: BirthListener = {
    limit(child) {
      const { evaluations, genomes, childRows } = population;
      const answer = answers.take(evaluations + 1, genomes, childRows[child]);
      if (isWanted(evaluations + 1)) batch.push(evaluationOf(problem, population, child, answer));
      return child + 1;
    },
    onBirths() {},
  };
  const rerun =
    state.setup.history === 'full'
      ? undefined
      : await rerunning({
          history,
          state,
          population,
          timeline: timelineOf(state, population),
          listener,
        });

  for await (const { commit, entry } of history.read({ payloads: true })) {
    const { sequence, events, standing } = commit;
    const payload = history.decodePayload(sequence, entry);
    const isPending = (): boolean => population.evaluations < standing.evaluations;
    history.decoding(sequence, () => events.forEach((event) => answers.hear(event)));
    const reader = payload.births && new BirthReader(payload.births);
    while (isPending()) {
      if (rerun) rerun.play(commit, payload, isFull);
      else
        history.decoding(sequence, () => {
          if (!reader) throw new RangeError('its births are missing');
          while (isPending() && !isFull()) reader.play(population, listener);
        });
      if (isFull()) yield batch.splice(0);
    }
  }
  yield batch;
}

function evaluationOf(
  problem: Instance,
  population: Population,
  child: number,
  answer: RecordedAnswer | undefined,
): Evaluation {
  const score = population.childScore(child);
  const { fitness, objectives = null } = measuredIn(population, score);
  const hasFailed = score.merit === FAILED;
  const clauses = fitness === null ? undefined : spaceOf(problem).feasibilityOf?.(fitness);
  return {
    evaluation: population.evaluations + 1,
    ...islandOfChild(population, child),
    ...genomeOf(problem, population.genomes.toText(population.childRows[child])),
    ...(population.front ? { objectives } : { fitness }),
    constraints: [],
    ...(clauses && { feasible: clauses.feasible, violation: clauses.violation }),
    ...(!hasFailed && feasibilityIn(score.constraints)),
    metrics: answer?.metrics ? (JSON.parse(answer.metrics) as Evaluation['metrics']) : {},
    seconds: answer?.seconds ?? null,
    error: hasFailed ? (answer?.cause ?? 'it gave no fitness') : null,
    ...(answer?.log && { log: answer.log }),
  };
}

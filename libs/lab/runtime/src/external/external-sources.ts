import { LASTING_FAILURES, type Population, RunFailure } from '@isoline/core';
import { isFailure, type Pool } from '@isoline/external';
import { spaceOf } from '@isoline/landscapes';
import type { Answer, Sources } from '../driving/run-driver';
import type { RunWriter } from '../driving/run-writer';
import type { Run } from '../run';
import { Answers } from './answers';
import { AsyncDispatcher } from './async-dispatcher';
import type { Demand } from './demand';
import { NoiseCheck } from './noise-check';
import { PendingCandidates } from './pending-candidates';

/** Answers that took less are written, which a crash of this process cannot undo, and wait neither for the disk's flush nor for a commit of births. */
const CHEAP_MS = 1;
const MAX_LOCI_AT_ONCE = 1 << 23;

/** A run's fitness from a user's evaluator. Each answer is recorded before its worker gets more to do. */
export async function externalSources(
  writer: RunWriter,
  run: Run,
  pool: Pool,
  weigh: Sources['weigh'],
  demand?: Demand,
): Promise<Sources> {
  const { population, setup } = run;
  const answers = await Answers.recall(await writer.history());
  const noise = new NoiseCheck(run, pool);

  const dispatcher = new AsyncDispatcher({ writer, run, pool, noise, weigh, demand });

  function onWait(seconds: number): void {
    const usage = pool.takeUsage();
    // Ask and tell has as many workers as it has had points open at once.
    const workers = demand ? pool.started : pool.workers;
    const available = seconds * workers;
    const busySeconds = Math.min(available, usage.busySeconds);
    const waiting = Math.min(seconds, usage.activeSeconds) * workers - busySeconds;
    const waitingSeconds = run.engine.asynchronous ? 0 : Math.max(0, waiting);
    run.spendWorkers({ busySeconds, idleSeconds: available - busySeconds, waitingSeconds });
  }

  async function evaluate(_: Population, isWanted: () => boolean): Promise<Answer> {
    answers.forgetBefore(population.evaluations + 1);
    const pending = new PendingCandidates(run, answers);
    const { candidates, queue } = pending;
    await noise.checkIfDue();
    await pool.work({
      candidates,
      queue: isWanted() ? queue : [],
      timeoutSeconds: run.engine.settings.evaluation!.timeout,
      async onResults(indices, results, milliseconds) {
        const answered = pending.take(indices, results, milliseconds / 1000 / indices.length);
        const count = answered.evaluations.length;

        // A whole proposal that is still wanted is born at once, and nobody asks for it again.
        if (!isWanted() || count < candidates.length) answers.add(answered);
        if (pending.failure || !isWanted()) queue.length = 0;

        const isCheap =
          milliseconds < CHEAP_MS * indices.length && setup.problem.kind !== 'service';
        if (isCheap && !results.some(isFailure) && count > 0)
          void writer.appendTaken(run.takeAhead(answered));
        else {
          if (count > 0) run.note({ $case: 'answered', value: answered });
          await writer.append();
        }
        if (pending.failure) throw pending.failure;
      },
    });
    return {
      values: pending.fitness,
      constraints: pending.constraints,
      objectives: pending.objectives,
    };
  }

  /** To close the pool hears the evaluators out, so no stray answer goes unnoticed. */
  async function settle(): Promise<void> {
    await dispatcher.settle();
    if (population.evaluations === 0) return;
    if (population.bestAt === 0)
      throw new RunFailure(
        `${LASTING_FAILURES.noFitness}. "isoline watch" shows why. Mend the evaluator, and start a new run.`,
      );
    await noise.checkAtEnd();
    await pool.close();
  }

  const maxCandidates = Math.ceil(MAX_LOCI_AT_ONCE / spaceOf(setup.problem).loci);
  return {
    maxCandidates,
    weigh,
    evaluate,
    workAsynchronously: () => dispatcher.work(),
    onWait,
    settle,
    close() {
      dispatcher.close();
      return pool.close();
    },
  };
}

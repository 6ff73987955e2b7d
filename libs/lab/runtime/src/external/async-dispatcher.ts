import { type AsyncSearch, isAsync, type Ticket } from '@isoline/algorithms';
import { Status } from '@isoline/contracts';
import { type Members, NO_PARAMS, type ProblemView, type StrategyChoice } from '@isoline/core';
import type { Pool } from '@isoline/external';
import { problemViewOf } from '@isoline/landscapes';
import { builtInOf } from '@isoline/selection';
import { blame, blaming, checked, refuseDisplaced } from '../driving/blame';
import type { Sources } from '../driving/run-driver';
import type { RunWriter } from '../driving/run-writer';
import type { Run } from '../run';
import { Answers } from './answers';
import type { Demand } from './demand';
import type { NoiseCheck } from './noise-check';
import { PendingCandidates } from './pending-candidates';

interface Parts {
  readonly writer: RunWriter;
  readonly run: Run;
  readonly pool: Pool;
  readonly noise: NoiseCheck;
  readonly weigh: Sources['weigh'];
  /** Without one, as many points are out as there are workers. */
  readonly demand?: Demand;
}

/** From a user's strategy, for the population or one island. They may be a few births old. */
interface Weights {
  readonly members: Members;
  readonly values: Float64Array;
}

/**
 * Keeps an asynchronous run's workers busy. Each answer is born as it comes, in a commit of its own
 * that records its place in the order of arrival, and its worker gets the next point.
 */
export class AsyncDispatcher {
  /** The check of noise that is under way, which takes its turn among the points. One that has failed stays. */
  private checking: Promise<void> | undefined;
  private readonly problem: ProblemView;
  /** The points that were pending when the run was last driven. They are the first to go out. */
  private readonly interrupted: Ticket[];
  private out = 0;
  private isClosed = false;
  /** The schedule under which weights are awaited. */
  private weighingUnder: number | undefined;
  private failure: { error: unknown } | undefined;
  private end: { resolve(): void; reject(error: unknown): void } | undefined;

  constructor(private readonly parts: Parts) {
    const { run, demand } = parts;
    this.problem = problemViewOf(run.setup.problem);
    this.interrupted = [...(run.engine.asynchronous?.pending ?? [])];
    if (!demand) return;
    demand.isHeeded = () => isAsync(run.engine.settings);
    demand.onRaise = () => (this.search ? this.end && this.advance() : demand.onRefusal());
  }

  /** Until the run is at its stop or goes on in batches. After a failure, it first waits for the answers that are under way. */
  async work(): Promise<void> {
    // The births of a batch before must not share a commit with the first of these.
    void this.parts.writer.append();
    await this.parts.pool.countWorkers();
    // A resumed run spends nothing on an evaluator that has changed.
    if (this.out === 0) await this.checkNoise();
    return new Promise((resolve, reject) => {
      this.end = { resolve, reject };
      this.advance();
    });
  }

  /** At the run's stop, the points that are still out are given up, and a check of noise is heard out. */
  async settle(): Promise<void> {
    this.close();
    await this.checking;
  }

  close(): void {
    this.isClosed = true;
  }

  private get search(): AsyncSearch | undefined {
    const { run } = this.parts;
    const goesOn = !this.isClosed && run.status === Status.RUNNING && !run.stopReason;
    return goesOn ? run.engine.asynchronous : undefined;
  }

  private get isShort(): boolean {
    const { demand, pool } = this.parts;
    return demand ? demand.wanted > 0 : this.out < pool.workers;
  }

  private advance(weights?: Weights): void {
    const { search } = this;
    try {
      if (search && !this.failure) this.fill(search, weights);
    } catch (error) {
      this.failure = { error };
    }
    if (this.failure && (this.out === 0 || !search)) this.end?.reject(this.failure.error);
    else if (!search) this.end?.resolve();
    else if (this.failure) this.parts.demand?.onRefusal();
  }

  private fill(search: AsyncSearch, weights: Weights | undefined): void {
    const { run, demand } = this.parts;
    while (this.isShort) {
      if (this.out >= run.engine.room || (this.interrupted.length === 0 && !search.canIssue))
        return demand?.onRefusal();
      const ticket = this.interrupted.shift() ?? this.issue(search, weights);
      if (!ticket) return;
      if (demand) demand.wanted--;
      search.show(ticket);
      void this.evaluate(ticket);
    }
  }

  /** Nothing while it waits for a user's strategy. */
  private issue(search: AsyncSearch, given: Weights | undefined): Ticket | undefined {
    const choice = search.awaitedStrategy();
    if (!choice) return search.issue();
    refuseDisplaced(choice);
    const { strategy, params = NO_PARAMS, members = this.parts.run.population } = choice;
    // Built-in weights must be those of this very population, since `verify` makes the proposal again.
    const builtIn = builtInOf(choice);
    const weights =
      builtIn?.weigh(members, params, this.problem) ??
      (given?.members === members ? given.values : undefined);
    if (weights) return blaming(strategy, () => search.issue(weights));
    return void this.askForWeights(choice, members);
  }

  private askForWeights(choice: StrategyChoice, members: Members): void {
    const { run, weigh } = this.parts;
    const { engine } = run;
    const { scheduleVersion } = engine;
    if (this.weighingUnder === scheduleVersion) return;
    this.weighingUnder = scheduleVersion;
    const isWanted = (): boolean => !!this.search && engine.scheduleVersion === scheduleVersion;
    const ask = async (): Promise<Weights | undefined> => {
      const { values, onUse } = await weigh(choice, members, isWanted);
      if (!isWanted() || this.search!.awaitedStrategy()?.strategy !== choice.strategy) return;
      onUse?.();
      return { members, values: checked(values, members.size, 'weights') };
    };
    void ask()
      .catch((error: unknown) => blame(choice.strategy, error))
      .catch((error: unknown) => void (isWanted() && (this.failure ??= { error })))
      .then((weights) => {
        if (this.weighingUnder === scheduleVersion) this.weighingUnder = undefined;
        this.advance(weights);
      });
  }

  /** The ticket's point is the offspring's present candidate. */
  private async evaluate(ticket: Ticket): Promise<void> {
    const { run, pool, writer } = this.parts;
    const pending = new PendingCandidates(run, new Answers());
    this.out++;
    try {
      await pool.work({
        candidates: pending.candidates,
        queue: pending.queue,
        timeoutSeconds: run.engine.settings.evaluation!.timeout,
        onResults: (indices, results, milliseconds) => {
          const { search } = this;
          if (!search) return;
          const answered = pending.take(indices, results, milliseconds / 1000);
          if (answered.evaluations.length > 0) {
            const evaluations = [run.population.evaluations + 1];
            const arrival = search.arrive(ticket);
            run.note({ $case: 'answered', value: { ...answered, evaluations, arrival } });
            this.bear(pending);
          }
          // The worker does not wait for the disk, and the run's next check-in does.
          void writer.append();
          if (pending.failure) throw pending.failure;
        },
      });
    } catch (error) {
      this.failure ??= { error };
    }
    this.out--;
    if (this.search && !this.failure && !this.checking)
      this.checkNoise().catch((error: unknown) => {
        this.failure ??= { error };
        this.advance();
      });
    this.advance();
  }

  private bear({ fitness, constraints, objectives }: PendingCandidates): void {
    const { engine, population } = this.parts.run;
    engine.propose(1);
    population.offspring.fitness.set(fitness);
    population.offspring.constraints.set(constraints);
    population.offspring.objectives.set(objectives);
    engine.accept();
  }

  private checkNoise(): Promise<void> {
    return (this.checking ??= this.parts.noise
      .checkIfDue()
      .then(() => (this.checking = undefined)));
  }
}

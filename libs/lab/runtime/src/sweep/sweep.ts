import { type Concluded, type Curve, Status } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { CommitBuilder, type Entry, type EventKind, type History } from '@isoline/history';
import { foldInto, readWholeState, type SweepState } from '@isoline/replay';
import {
  type Assignments,
  type Design,
  type Files,
  planOfCell,
  possibleSettings,
} from '@isoline/spec';
import { Job, type PlannedWork } from '../job';

/** How one of a sweep's runs ended. */
export type Conclusion = Concluded & { readonly curve: Curve };

/** A sweep in memory: its design, and which of its runs have concluded. */
export class Sweep extends Job<SweepState> {
  private curves: Curve[] = [];

  /** @param files By SHA-256. */
  static start(design: Design, files: Files, by?: string): Sweep {
    const builder = new CommitBuilder();
    const fold = foldInto<SweepState>(builder);
    Object.assign(builder.standing, { seed: design.seed, parent: design.origin?.run ?? '' });
    builder.commit(
      { files },
      { $case: 'sweepStarted', value: { design: JSON.stringify(design), by } },
    );
    return new Sweep(builder, fold.state);
  }

  static async restore(history: History): Promise<Sweep> {
    const builder = new CommitBuilder().continueFrom(await history.last());
    return new Sweep(builder, (await readWholeState(history)) as SweepState);
  }

  get design(): Design {
    return this.state.design;
  }

  get size(): number {
    return this.state.runs.all;
  }

  get stopReason(): string | undefined {
    return this.state.runs.concluded === this.size ? 'runs' : undefined;
  }

  get plannedWork(): PlannedWork[] {
    return this.design.cells.map(({ setup }, cell) => ({
      problem: setup.problem,
      settings: possibleSettings(planOfCell(this.design, cell)),
    }));
  }

  /** Whether the user's own code has been let in, for all its runs. */
  get isTrusted(): boolean {
    return Object.keys(this.state.versions).length > 0;
  }

  /** The numbers of the runs that are still to do. */
  *remaining(): Generator<number, void> {
    const { skipped, highest } = this.state;
    yield* skipped;
    for (let number = highest + 1; number <= this.size; number++) yield number;
  }

  conclude({ curve, ...concluded }: Conclusion): void {
    const { standing } = this.builder;
    standing.evaluations += concluded.standing!.evaluations;
    this.builder.note(standing.evaluations, { $case: 'concluded', value: concluded });
    standing.progress = this.state.runs.concluded / this.size;
    this.curves.push(curve);
  }

  spend(seconds: number): void {
    this.builder.standing.seconds += seconds;
  }

  amend(_set: Assignments, _options?: object): void {
    throw new InputError(
      "A sweep's settings cannot change. Start another sweep, or fork one of its runs.",
    );
  }

  finish(): Promise<void> {
    return Promise.resolve(this.become(Status.FINISHED, this.stopReason));
  }

  take(): Entry[] {
    if (this.builder.hasEvents) this.decide();
    return this.builder.take();
  }

  protected decide(kind?: EventKind): void {
    this.builder.commit({ curves: this.curves.splice(0) }, kind);
  }
}

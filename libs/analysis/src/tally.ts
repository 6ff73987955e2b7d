import type { Trial } from '@isoline/lab';
import type { Cell, Design } from '@isoline/spec';
import { type Outcome, outcomeOf } from './outcomes';

/** A cell's counts and means. */
export interface CellTotals {
  readonly settings: Cell['settings'];
  /** Concluded, the failed ones too. */
  readonly runs: number;
  readonly successes: number;
  readonly failed: number;
  /** A capped run counts at its cap. */
  readonly meanEvaluations: number;
  /** Expected running time. Infinite without a success. */
  readonly ert: number;
  readonly meanBest: number;
}

/** Adds up one cell's runs, and keeps none of them. */
export class Tally {
  private runs = 0;
  private successes = 0;
  private failed = 0;
  private cost = 0;
  private bests = 0;
  private bestSum = 0;

  constructor(private readonly cell: Cell) {}

  add({ isHit, hasFailed, cost, best }: Outcome): this {
    this.runs++;
    this.successes += Number(isHit);
    this.failed += Number(hasFailed);
    this.cost += cost;
    if (Number.isNaN(best)) return this;
    this.bests++;
    this.bestSum += best;
    return this;
  }

  get totals(): CellTotals {
    const { runs, successes, failed, cost } = this;
    return {
      settings: this.cell.settings,
      runs,
      successes,
      failed,
      meanEvaluations: cost / runs,
      ert: cost / successes,
      meanBest: this.bestSum / this.bests,
    };
  }
}

/** Its memory does not grow with the runs. */
export async function tally(
  { cells }: Design,
  trials: AsyncIterable<Trial>,
): Promise<CellTotals[]> {
  const tallies = cells.map((cell) => new Tally(cell));
  for await (const trial of trials) tallies[trial.cell].add(outcomeOf(trial, cells[trial.cell]));
  return tallies.map(({ totals }) => totals);
}

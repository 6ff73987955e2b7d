import { type Direction, InputError } from '@isoline/core';
import type { Cell } from '@isoline/spec';
import { type Anova, anova } from './anova';
import { type Estimate, expectedRunningTime, meanOf, medianOf, rateOf } from './estimates';
import { type Layout, layoutOf } from './layout';
import { hasGoal, type Measure, type Outcome, type Results, usualMeasure } from './outcomes';
import { type RankTest, signedRankTest, withHolm } from './rank-test';
import { type CellTotals, Tally } from './tally';

export interface CellStatistics extends CellTotals {
  readonly estimates: {
    readonly successRate: Estimate;
    readonly meanEvaluations: Estimate;
    /** Infinite where it lies past the cap. */
    readonly medianEvaluations: Estimate;
    readonly ert: Estimate;
    readonly meanBest: Estimate;
    readonly medianBest: Estimate;
  };
}

/** Two cells, replicate by replicate. A win is a replicate in which the first did better. */
export interface Match extends RankTest {
  /** The mean of the first's measure less the second's. */
  readonly difference: Estimate;
}

export interface Contrast extends Match {
  readonly within: Cell['settings'];
  readonly first: string;
  readonly second: string;
  /** Corrected for all the contrasts of the comparison. */
  readonly pHolm: number;
}

export interface Comparison extends Layout {
  readonly measure: Measure;
  readonly cells: readonly CellStatistics[];
  readonly contrasts: readonly Contrast[];
  readonly anova: Anova | null;
}

export interface Question {
  readonly by?: string;
  readonly measure?: Measure;
  /** The level that each other one is tested against. */
  readonly against?: string;
}

export const SIGNIFICANCE = 0.05;
/** With more levels, each is tested against the first, since the pairs would grow as a square. */
const MOST_LEVELS_IN_PAIRS = 8;

export function compare(results: Results, question: Question = {}): Comparison {
  const { design, outcomes } = results;
  const { measure = usualMeasure(design) } = question;
  if (measure === 'evaluations' && !design.cells.some(hasGoal))
    throw new InputError('The sweep has no stop.target, so only its best fitness can be compared.');
  const layout = layoutOf(design, question.by);
  const { levels, strata } = layout;
  const pairs = pairsOf(layout, question.against);
  const contrasts = strata.flatMap(({ settings, cells }) =>
    pairs.map(([first, second]) => ({
      within: settings,
      first: levels[first],
      second: levels[second],
      ...match(
        outcomes[cells[first]],
        outcomes[cells[second]],
        measure,
        design.cells[cells[first]].direction,
      ),
    })),
  );
  const samples = completeReplicates(outcomes, measure).map((runs) => runs.map(VALUES[measure]));
  return {
    ...layout,
    measure,
    cells: design.cells.map((cell, index) => statisticsOf(cell, outcomes[index])),
    contrasts: withHolm(contrasts),
    anova: anova(levels.map((_, level) => strata.map(({ cells }) => samples[cells[level]]))),
  };
}

const VALUES: Record<Measure, (outcome: Outcome) => number> = {
  evaluations: ({ cost }) => cost,
  best: ({ best }) => best,
};

export function statisticsOf(cell: Cell, runs: readonly Outcome[]): CellStatistics {
  const { totals } = runs.reduce((tally, run) => tally.add(run), new Tally(cell));
  const bests = runs.map(VALUES.best).filter(Number.isFinite);
  const cost = meanOf(runs.map(VALUES.evaluations));
  const estimates = {
    successRate: rateOf(totals.successes, totals.runs),
    meanEvaluations: { ...cost, low: Math.max(0, cost.low) },
    medianEvaluations: medianOf(runs.map(({ isHit, cost }) => (isHit ? cost : Infinity))),
    ert: expectedRunningTime(runs),
    meanBest: meanOf(bests),
    medianBest: medianOf(bests),
  };
  return { ...totals, estimates };
}

/** For the rank test a miss lies past every hit, however early it stopped, and two misses tie. */
export function match(
  firstRuns: readonly Outcome[],
  secondRuns: readonly Outcome[],
  measure: Measure,
  direction: Direction,
): Match {
  const [first, second] = completeReplicates([firstRuns, secondRuns], measure);
  const horizon = 1 + [...first, ...second].reduce((most, { cost }) => Math.max(most, cost), 0);
  const meritOf = ({ isHit, cost, best }: Outcome): number =>
    measure === 'best' ? (direction === 'maximize' ? best : -best) : isHit ? -cost : -horizon;
  const differences = (valueOf: (outcome: Outcome) => number): number[] =>
    first.map((run, index) => valueOf(run) - valueOf(second[index]));
  return {
    difference: meanOf(differences(VALUES[measure])),
    ...signedRankTest(differences(meritOf)),
  };
}

/** Each cell's runs, in order, of the replicates that have a value in all of them. */
function completeReplicates(cells: Results['outcomes'], measure: Measure): Outcome[][] {
  const counts = new Map<number, number>();
  for (const run of cells.flat())
    if (Number.isFinite(VALUES[measure](run)))
      counts.set(run.replicate, (counts.get(run.replicate) ?? 0) + 1);
  return cells.map((runs) => runs.filter((run) => counts.get(run.replicate) === cells.length));
}

function pairsOf({ by, levels }: Layout, against?: string): [number, number][] {
  const all = [...levels.keys()];
  if (against === undefined && levels.length <= MOST_LEVELS_IN_PAIRS)
    return all.flatMap((first) =>
      all.slice(first + 1).map((second): [number, number] => [first, second]),
    );
  const baseline = levels.indexOf(against ?? levels[0]);
  if (baseline < 0) {
    throw new InputError(
      by === null
        ? 'The sweep has only one cell, so there is nothing to compare against.'
        : `${by} is never ${JSON.stringify(against)}. It is ${levels.slice(0, 20).join(', ')}.`,
    );
  }
  return all.filter((level) => level !== baseline).map((level) => [level, baseline]);
}

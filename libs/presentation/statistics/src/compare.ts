import { type Direction, InputError } from '@isoline/core';
import type { Cell } from '@isoline/spec';
import { type Anova, anova } from './anova';
import {
  boundedMeanOf,
  budgetOf,
  type Estimate,
  expectedRunningTime,
  meanCostOf,
  meanOf,
  medianOf,
  rateOf,
  scaled,
} from './estimates';
import { type RankTest, signedRankTest, withHolm } from './rank-test';
import { differencesIn } from './resolved';
import {
  areComparable,
  defaultMeasure,
  hasGoal,
  type Measure,
  type RunResult,
  type SweepResults,
} from './results';
import { type Stratification, stratify } from './strata';
import type { CellTotals, SweepTotals } from './totals';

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
export interface PairedTest extends RankTest {
  /** The mean of the first's measure less the second's. */
  readonly difference: Estimate;
}

export interface Contrast extends PairedTest {
  readonly within: Cell['settings'];
  readonly first: string;
  readonly second: string;
  /** Corrected for all the contrasts of the comparison. */
  readonly pHolm: number;
}

export interface Comparison extends Stratification, SweepTotals<CellStatistics> {
  readonly measure: Measure;
  readonly contrasts: readonly Contrast[];
  readonly anova: Anova | null;
}

export interface CompareOptions {
  readonly by?: string;
  readonly measure?: Measure;
  /** The level that each other one is tested against. */
  readonly against?: string;
}

export const SIGNIFICANCE = 0.05;
/** With more levels, each is tested against the first, since the pairs would grow as a square. */
const MAX_LEVELS_IN_PAIRS = 8;

export function compare(results: SweepResults, options: CompareOptions = {}): Comparison {
  const { design, runs } = results;
  const { measure = defaultMeasure(design) } = options;
  if (measure === 'evaluations' && !design.cells.some(hasGoal))
    throw new InputError('The sweep has no stop.target, so only its best fitness can be compared.');
  const stratification = stratify(design, options.by);
  const { levels, strata } = stratification;
  // The last cell of a sweep of forks is its control.
  const pairs = pairsOf(stratification, options.against ?? (design.origin && levels.at(-1)));
  const contrasts = strata.flatMap(({ settings, cells }) =>
    pairs
      .filter((pair) => areComparable(pair.map((level) => design.cells[cells[level]])))
      .map(([first, second]) => ({
        within: settings,
        first: levels[first],
        second: levels[second],
        ...pairedTest(
          runs[cells[first]],
          runs[cells[second]],
          measure,
          design.cells[cells[first]].direction,
        ),
      })),
  );
  const samples = completeReplicates(runs, measure).map((own) => own.map(VALUES[measure]));
  const { differing, resolved } = differencesIn(design);
  return {
    ...stratification,
    measure,
    differing,
    cells: design.cells.map(({ settings }, cell) => ({
      settings,
      resolved: resolved[cell],
      ...statisticsOf(runs[cell]),
    })),
    contrasts: withHolm(contrasts),
    anova: strata.every(({ cells }) => areComparable(cells.map((cell) => design.cells[cell])))
      ? anova(levels.map((_, level) => strata.map(({ cells }) => samples[cells[level]])))
      : null,
  };
}

const VALUES: Record<Measure, (run: RunResult) => number> = {
  evaluations: ({ cost }) => cost,
  best: ({ best }) => best,
};

function statisticsOf(runs: readonly RunResult[]): Omit<CellStatistics, 'settings' | 'resolved'> {
  const successes = runs.filter(({ isHit }) => isHit).length;
  const bests = runs.map(VALUES.best).filter(Number.isFinite);
  const estimates = {
    successRate: rateOf(successes, runs.length),
    meanEvaluations: meanCostOf(runs),
    medianEvaluations: medianOf(runs.map(({ isHit, cost }) => (isHit ? cost : Infinity))),
    ert: expectedRunningTime(runs),
    meanBest: meanOf(bests),
    medianBest: medianOf(bests),
  };
  return {
    runs: runs.length,
    successes,
    failed: runs.filter(({ hasFailed }) => hasFailed).length,
    infeasible: runs.filter(({ isInfeasible }) => isInfeasible).length,
    meanEvaluations: estimates.meanEvaluations.value,
    ert: estimates.ert.value,
    meanBest: estimates.meanBest.value,
    estimates,
  };
}

/** For the rank test a miss lies past every hit, however early it stopped, and two misses tie. So it is with infeasible runs. */
export function pairedTest(
  firstRuns: readonly RunResult[],
  secondRuns: readonly RunResult[],
  measure: Measure,
  direction: Direction,
): PairedTest {
  const [first, second] = completeReplicates([firstRuns, secondRuns], measure);
  const differences = (valueOf: (run: RunResult) => number): number[] =>
    first.map((run, index) => valueOf(run) - valueOf(second[index]));
  if (measure === 'best') {
    // Halves, since the difference of two doubles can overflow.
    const halves = differences(({ best }) => best / 2);
    const leads = direction === 'maximize' ? halves : halves.map((half) => -half);
    const test = signedRankTest([...leads, ...leadsInFeasibility(firstRuns, secondRuns)]);
    return { difference: scaled(meanOf(halves), 2), ...test };
  }
  const horizon = 1 + [...first, ...second].reduce((max, { cost }) => Math.max(max, cost), 0);
  return {
    difference: boundedMeanOf(differences(VALUES.evaluations), -budgetOf(second), budgetOf(first)),
    ...signedRankTest(differences(({ isHit, cost }) => (isHit ? -cost : -horizon))),
  };
}

/** For the replicates with an infeasible run. To leave them out would favour the cell that is seldom feasible. */
function leadsInFeasibility(first: readonly RunResult[], second: readonly RunResult[]): number[] {
  const isJudged = ({ best, isInfeasible }: RunResult) => isInfeasible ?? Number.isFinite(best);
  const rivals = new Map(second.filter(isJudged).map((run) => [run.replicate, run]));
  return first.filter(isJudged).flatMap(({ replicate, isInfeasible = false }) => {
    const rival = rivals.get(replicate);
    if (!rival || !(isInfeasible || rival.isInfeasible)) return [];
    return (Number(rival.isInfeasible ?? false) - Number(isInfeasible)) * Number.MAX_VALUE;
  });
}

/** Each cell's runs, in order, of the replicates that have a value in all of them. */
function completeReplicates(cells: SweepResults['runs'], measure: Measure): RunResult[][] {
  const counts = new Map<number, number>();
  for (const run of cells.flat())
    if (Number.isFinite(VALUES[measure](run)))
      counts.set(run.replicate, (counts.get(run.replicate) ?? 0) + 1);
  return cells.map((runs) => runs.filter((run) => counts.get(run.replicate) === cells.length));
}

function pairsOf({ by, levels }: Stratification, against?: string): [number, number][] {
  const all = [...levels.keys()];
  if (against === undefined && levels.length <= MAX_LEVELS_IN_PAIRS)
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

import type { Trial } from '@isoline/lab';
import { designOf } from '@isoline/spec';
import { compare, match } from './compare';
import { convergence, runningTimes } from './curves';
import { layoutOf } from './layout';
import { type Outcome, outcomeOf } from './outcomes';

const designFor = (vary: object) =>
  designOf({
    problem: { kind: 'onemax', n: 20 },
    stop: { evaluations: 1000, target: 20 },
    sweep: { runs: 3, vary },
  });

/** A negative cost is a miss that stopped there. */
const runs = (...costs: number[]): Outcome[] =>
  costs.map((cost, index) => ({
    replicate: index + 1,
    isHit: cost > 0,
    hasFailed: false,
    cost: Math.abs(cost),
    best: Math.abs(cost),
  }));

const two = designFor({ population: [10, 20] });

test('a capped run counts at its cap in the mean, and as never in the median', () => {
  const [cell] = compare({ design: two, outcomes: [runs(100, -1000, -1000), []] }).cells;
  expect(cell).toMatchObject({ runs: 3, successes: 1, meanEvaluations: 700, ert: 2100 });
  expect(cell.estimates.medianEvaluations.value).toBe(Infinity);
});

test('a failed run is a miss that used its whole budget', () => {
  const trial = {
    replicate: 1,
    status: 'failed',
    hitAt: null,
    evaluations: 3,
    best: null,
  } as Trial;
  expect(outcomeOf(trial, two.cells[0])).toMatchObject({
    isHit: false,
    hasFailed: true,
    cost: 1000,
  });
});

test('a miss that stopped early loses to any hit, and ties with any miss', () => {
  const { wins, ties, losses } = match(
    runs(-5, -5, 7),
    runs(900, -800, 8),
    'evaluations',
    'maximize',
  );
  expect([wins, ties, losses]).toEqual([1, 1, 1]);
});

test('the lower best wins where the problem is minimised', () => {
  expect(match(runs(1, 2), runs(3, 4), 'best', 'minimize').effect).toBe(1);
  expect(match(runs(1, 2), runs(3, 4), 'best', 'maximize').effect).toBe(-1);
});

test('an unfinished sweep is tested on the replicates that both cells have', () => {
  const outcomes = [runs(10, 500, 30), runs(20, 1, 40).toSpliced(1, 1)];
  const { cells, contrasts } = compare({ design: two, outcomes });
  expect(cells.map(({ runs }) => runs)).toEqual([3, 2]);
  expect(contrasts).toMatchObject([{ wins: 2, losses: 0, difference: { value: -10 } }]);
});

test('levels are compared within each combination of the other factors', () => {
  const design = designFor({ population: [10, 20], elites: [0, 1, 2] });
  expect(layoutOf(design, 'population')).toEqual({
    by: 'population',
    levels: ['10', '20'],
    strata: [0, 1, 2].map((elites) => ({ settings: { elites }, cells: [elites, elites + 3] })),
  });
  expect(() => layoutOf(design, 'elite')).toThrow('Did you mean elites?');
});

test.each(['arm', 'population'])('a factor that is confounded with %s makes no strata', (by) => {
  const cells = two.cells.map((cell, arm) => ({ ...cell, settings: { arm, ...cell.settings } }));
  expect(layoutOf({ ...two, cells }, by).strata).toEqual([{ settings: {}, cells: [0, 1] }]);
});

test('many levels are each tested against one', () => {
  const design = designFor({ elites: [0, 1, 2, 3, 4, 5, 6, 7, 8] });
  const results = { design, outcomes: design.cells.map(() => runs(1, 2, 3)) };
  const seconds = (against?: string) =>
    compare(results, { against }).contrasts.map(({ second }) => second);
  expect(seconds()).toEqual(new Array(8).fill('0'));
  expect(seconds('4')).toEqual(new Array(8).fill('4'));
  expect(() => seconds('9')).toThrow('elites is never "9"');
});

test('a run that has ended keeps its best in the convergence curve', () => {
  const curves = [
    { evaluations: [1, 5], fitness: [0, 8] },
    { evaluations: [1, 50], fitness: [4, 10] },
  ];
  expect(convergence(curves, [1, 5, 99]).map(({ quartiles }) => quartiles[1])).toEqual([2, 6, 9]);
});

test('the distribution of running times stops at the success rate', () => {
  expect(runningTimes(runs(30, -99, 10, -99))).toEqual([
    { evaluation: 10, share: 0.25 },
    { evaluation: 30, share: 0.5 },
  ]);
});

import { Domain, FAILED, scoreOf } from '@isoline/core';
import { coordinates, Drive } from '../testing/drive';
import { walker } from './walker';

const bits = (count) => new Domain(coordinates(count, 'choice', 0, 1));
const ones = (point) => point.reduce((sum, bit) => sum + bit, 0);
const blocks = (point) =>
  Array.from({ length: point.length / 6 }, (_, at) => ones(point.slice(6 * at, 6 * at + 6))).filter(
    (count) => count === 6,
  ).length;
const drive = (loci, score, { batch = 1, seed = 1 } = {}) =>
  new Drive(walker, bits(loci), { batch }, score, { seed });
const SEEDS = [1, 2, 3, 4, 5];

test('one lap solves a sum of bits', () => {
  for (const seed of SEEDS)
    expect(drive(50, (point) => scoreOf(ones(point)), { seed }).until(51).best.score.merit).toBe(
      50,
    );
});

test('a batch loses none of its gains', () =>
  expect(drive(50, (point) => scoreOf(ones(point)), { batch: 8 }).until(300).best.score.merit).toBe(
    50,
  ));

test('a royal road is solved without a point being evaluated twice', () => {
  for (const seed of SEEDS) {
    const run = drive(36, (point) => scoreOf(blocks(point)), { seed }).until(1500);
    expect(run.best.score.merit).toBe(6);
    expect(new Set(run.points.map(String)).size).toBe(1500);
  }
});

test('the scale and the zero of the fitness change nothing', () => {
  const rugged = (point) => blocks(point) + (ones(point.slice(0, 9)) % 4);
  const pointsOf = (scale, shift) =>
    drive(24, (point) => scoreOf(scale * rugged(point) + shift)).until(600).points;
  expect(pointsOf(1 / 1024, -64)).toEqual(pointsOf(1, 0));
});

test('it finds the best feasible point, past failed evaluations', () => {
  const score = (point) =>
    point[0] > point[1]
      ? scoreOf(FAILED, Float64Array.of(0))
      : scoreOf(ones(point), Float64Array.of(ones(point) - 5));
  for (const seed of SEEDS)
    expect(drive(20, score, { seed }).until(200).best.score).toMatchObject({
      merit: 5,
      violation: 0,
    });
});

test('it goes on asking in a space that it has seen whole', () =>
  expect(
    new Set(
      drive(3, () => scoreOf(0), { batch: 4 })
        .until(100)
        .points.map(String),
    ).size,
  ).toBe(8));

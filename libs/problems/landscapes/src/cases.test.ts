import { membersOf } from '@isoline/core';
import { seeded } from '@isoline/testing';
import fc from 'fast-check';
import { createLandscape, instanceOf, spaceOf } from './families';
import { problemViewOf } from './problem-view';

function open(problem, text = '') {
  const data = Buffer.from(text);
  const instance = instanceOf(problem, 3, data);
  const [space, landscape] = [spaceOf(instance), createLandscape(instance, data)];
  const members = membersOf(space.encoding(2), Int32Array.of(1, 0), new Float64Array(2));
  const { casesOf } = problemViewOf(instance, landscape);
  /** Makes the genome the second member, and gives its scores. */
  const scoresOf = (genome) => {
    members.genomes.fromText(0, genome);
    members.bornAt[1]++;
    return [...casesOf(members).subarray(space.cases)];
  };
  return { space, scoresOf, fitness: () => landscape.evaluate(members.genomes, 0) };
}

const FORMULA = 'p wcnf 3 3\n5 1 -2 0\n2 2 0\n7 -1 3 0\n';

test.each([
  [{ kind: 'onemax', n: 40 }, 1],
  [{ kind: 'nk', n: 40, k: 3 }, 40],
  [{ kind: 'nkp', n: 40, k: 3, p: 0.8 }, 40],
  [{ kind: 'nkq', n: 40, k: 3, q: 3 }, 40],
  [{ kind: 'royal-road', blocks: 20, size: 2 }, 1],
  [{ kind: 'royal-staircase', blocks: 9, size: 1 }, 1],
  [{ kind: 'trap', blocks: 9, size: 4 }, 1],
  [{ kind: 'circuit', task: 'adder', bits: 3, gates: 12 }, 1],
  [{ kind: 'circuit', task: 'parity', bits: 3, gates: 12 }, 1],
  [{ kind: 'maxsat', file: 'f.wcnf' }, -1],
])('the cases of %j add up to %d times its fitness', (problem, factor) => {
  const { space, scoresOf, fitness } = open(problem, FORMULA);
  const length = { minLength: space.loci, maxLength: space.loci };
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('0', '1'), ...length }), (genome) => {
      const scores = scoresOf(genome);
      expect(scores).toHaveLength(space.cases);
      expect(scores.reduce((sum, score) => sum + score)).toBeCloseTo(factor * fitness(), 9);
    }),
    seeded(20),
  );
});

test('each case is its own block, step, clause or row of the truth table', () => {
  const blocks = { blocks: 3, size: 2 };
  expect(open({ kind: 'royal-road', ...blocks }).scoresOf('110111')).toEqual([1, 0, 1]);
  expect(open({ kind: 'royal-staircase', ...blocks }).scoresOf('110111')).toEqual([1, 0, 0]);
  expect(open({ kind: 'maxsat', file: 'f.wcnf' }, FORMULA).scoresOf('100')).toEqual([0, -2, -7]);
  // The output shows the first input, which is the parity where the second is 0.
  const { space, scoresOf } = open({ kind: 'circuit', task: 'parity', bits: 2, gates: 1 });
  expect(scoresOf('0'.repeat(space.loci))).toEqual([1, 1, 0, 0]);
});

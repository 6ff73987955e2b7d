import { Domain, FAILED, membersOf } from '@isoline/core';
import { bits, vectors } from '@isoline/encodings';
import { seeded } from '@isoline/testing';
import fc from 'fast-check';
import { strategies } from '.';
import { resolveParams } from '../params';

const LOCI = 6;
const real = { kind: 'real', min: 0, max: 4, isLog: false, when: [] };
const upTo = (length) => Array.from({ length }, (_, index) => index);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const ascending = (values) => values.toSorted((one, other) => one - other);
const small = (min, max) => fc.integer({ min, max });
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });

/** Few values, so that ties are common. */
const populations = fc.array(
  fc.record({
    merit: small(-3, 5),
    point: listOf(small(0, 1), LOCI),
    cases: listOf(small(0, 4), 4),
  }),
  { minLength: 2, maxLength: 9 },
);

function viewOf(population, isNative = false, more = {}) {
  const size = population.length;
  const genomes = (isNative ? vectors(new Domain(Array(LOCI).fill(real))) : bits(LOCI))(size);
  population.forEach(
    ({ point }, row) => point && genomes.fromText(row, point.join(isNative ? ',' : '')),
  );
  const merit = Float64Array.from(population, (member) => member.merit);
  const bornAt = Float64Array.from(population, (_, place) => place + 1);
  return membersOf(genomes, Int32Array.from(upTo(size)), merit, { bornAt, stepStart: 10, ...more });
}

const columnsOf = (population) => Float64Array.from(population.flatMap(({ cases }) => cases));

function weigh(name, params, population, members = viewOf(population)) {
  const problem = { casesOf: () => columnsOf(population) };
  return [...strategies.get(name).weigh(members, resolveParams(name, params), problem)];
}

const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
const sharesOf = (weights) => weights.map((weight) => weight / sum(weights));
const holds = (...claim) => fc.assert(fc.property(populations, ...claim), seeded(60));

const ordersOf = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((first, at) =>
        ordersOf(items.toSpliced(at, 1)).map((rest) => [first, ...rest]),
      );

test('truncation gives each member its chance to be in the best share, where ties fall at random', () =>
  holds(fc.constantFrom(0.01, 0.3, 0.5, 1), (all, share) => {
    const population = all.slice(0, 5);
    const kept = Math.max(1, Math.round(share * population.length));
    const rankings = ordersOf(population).map((order) => order.sort((a, b) => b.merit - a.merit));
    expect(weigh('truncation', { share }, population)).toEqual(
      near(population.map((own) => mean(rankings.map((order) => +(order.indexOf(own) < kept))))),
    );
  }));

test('boltzmann is in proportion to exp(fitness / temperature), which halves or is the deviation', () =>
  holds((population) => {
    const merits = population.map(({ merit }) => merit);
    const deviation = Math.sqrt(mean(merits.map((merit) => (merit - mean(merits)) ** 2)));
    for (const [params, temperature] of [
      [{ temperature: 2 }, 2],
      [{ temperature: 2, halfLife: 5 }, 0.5],
      [{}, deviation || 1],
    ])
      expect(sharesOf(weigh('boltzmann', params, population))).toEqual(
        near(sharesOf(merits.map((merit) => Math.exp(merit / temperature)))),
      );
  }));

describe.each([
  ['bits', false, (differences) => differences, LOCI],
  ['native variables', true, (differences) => Math.sqrt(differences) / 4, Math.sqrt(LOCI)],
])('on %s', (_, isNative, lengthOf, diameter) => {
  const distance = (one, other) => lengthOf(sum(one.point.map((x, at) => x ^ other.point[at])));

  test('sharing divides fitness by the niche count, and multiplies a cost', () =>
    holds(fc.constantFrom(0.15, 0.5, 1), fc.constantFrom(1, 2.5), (population, radius, alpha) => {
      const nicheOf = (own) =>
        sum(
          population.map((other) =>
            Math.max(0, 1 - (distance(own, other) / radius / diameter) ** alpha),
          ),
        );
      expect(weigh('sharing', { radius, alpha }, population, viewOf(population, isNative))).toEqual(
        near(population.map((own) => own.merit * nicheOf(own) ** (own.merit < 0 ? 1 : -1))),
      );
    }));

  test('novelty is the mean distance to the nearest others', () =>
    holds(small(1, 10), (population, neighbours) => {
      const noveltyOf = (own, place) =>
        mean(
          ascending(population.toSpliced(place, 1).map((other) => distance(own, other))).slice(
            0,
            neighbours,
          ),
        );
      expect(weigh('novelty', { neighbours }, population, viewOf(population, isNative))).toEqual(
        near(population.map(noveltyOf)),
      );
    }));

  test('distances that are kept follow the newcomers', () =>
    holds(populations, (population, newcomers) => {
      const members = viewOf(population, isNative);
      weigh('novelty', {}, population, members);
      const later = population.map((own, place) => (place % 3 && newcomers[place]) || own);
      later.forEach(({ point }, place) => {
        members.genomes.fromText(place, point.join(isNative ? ',' : ''));
        members.bornAt[place] += later[place] === population[place] ? 0 : 100;
      });
      expect(weigh('novelty', {}, later, members)).toEqual(
        weigh('novelty', {}, later, viewOf(later, isNative)),
      );
    }));
});

test('fitness-uniform gives each member its chance to be nearest to a fitness drawn uniformly', () =>
  holds(fc.constantFrom(0, 1), (population, resolution) => {
    const merits = population.map(({ merit }) => merit);
    const [min, max] = [Math.min(...merits) - resolution / 2, Math.max(...merits) + resolution / 2];
    fc.pre(min < max);
    const wins = merits.map(() => 0);
    for (let drawn = min + 0.25; drawn < max; drawn += 0.5) {
      const gaps = merits.map((merit) => Math.abs(merit - drawn));
      const nearest = upTo(gaps.length).filter((place) => gaps[place] === Math.min(...gaps));
      for (const place of nearest) wins[place] += 1 / nearest.length;
    }
    expect(sharesOf(weigh('fitness-uniform', { resolution }, population))).toEqual(
      near(sharesOf(wins)),
    );
  }));

test('age-fitness counts fronts of fitness and youth, from the last', () =>
  holds((population) => {
    // A later place is younger.
    const frontOf = (place) =>
      1 +
      Math.max(
        0,
        ...upTo(population.length)
          .filter((other) => other > place && population[other].merit >= population[place].merit)
          .map(frontOf),
      );
    const fronts = upTo(population.length).map(frontOf);
    expect(weigh('age-fitness', {}, population)).toEqual(
      fronts.map((front) => Math.max(...fronts) + 1 - front),
    );
  }));

const medianOf = (values) =>
  mean(ascending(values).slice((values.length - 1) >> 1, (values.length >> 1) + 1));
const deviationOf = (values) => medianOf(values.map((value) => Math.abs(value - medianOf(values))));

function lexicaseChances(population, epsilonOf) {
  const winners = ordersOf(upTo(population[0].cases.length)).map((order) =>
    order.reduce((pool, index) => {
      const scoresIn = (some) => some.map(({ cases }) => cases[index]);
      const bar = Math.max(...scoresIn(pool)) - epsilonOf(scoresIn(population));
      return pool.filter(({ cases }) => cases[index] >= bar);
    }, population),
  );
  return population.map((own) => mean(winners.map((pool) => +pool.includes(own) / pool.length)));
}

describe.each([
  ['lexicase', {}, () => 0],
  ['epsilon-lexicase', {}, deviationOf],
  ['epsilon-lexicase', { epsilon: 1 }, () => 1],
])('%s %j', (name, params, epsilonOf) => {
  const exact = { ...params, samples: 24 };

  test('gives the exact chances where the samples cover every order, of cases or objectives', () =>
    holds((population) => {
      const chances = near(lexicaseChances(population, epsilonOf));
      expect(weigh(name, exact, population)).toEqual(chances);
      const members = viewOf(population, false, { objectives: columnsOf(population) });
      expect(weigh(name, exact, [], members)).toEqual(chances);
    }));

  test('gives them on average where it draws few orders', () => {
    const population = ['40123', '04321', '33300', '12240', '12240', '00004'].map((scores) => ({
      merit: 0,
      cases: [...scores].map(Number),
    }));
    const steps = upTo(3000).map((stepStart) =>
      weigh(name, params, population, viewOf(population, false, { stepStart })),
    );
    // 18,000 orders leave a standard error of at most 0.004.
    lexicaseChances(population, epsilonOf).forEach((chance, place) =>
      expect(Math.abs(mean(steps.map((weights) => weights[place])) - chance)).toBeLessThan(0.015),
    );
  });

  test('chooses only among the feasible', () =>
    holds((population) => {
      const violations = Float64Array.from(population, (_, place) => +(place === 0));
      const members = viewOf(population, false, { objectives: columnsOf(population), violations });
      expect(weigh(name, exact, [], members)).toEqual(
        near([0, ...lexicaseChances(population.slice(1), epsilonOf)]),
      );
    }));
});

test.each([...strategies.keys()])(
  '%s gives finite weights for failed evaluations and huge fitness',
  (name) =>
    holds(listOf(fc.constantFrom(FAILED, -1.7e308, 0, 5e-324, 1.7e308), 9), (all, merits) => {
      const population = all.map((own, place) => ({ ...own, merit: merits[place] }));
      const weights = weigh(name, {}, population);
      expect(weights.filter(Number.isFinite)).toHaveLength(population.length);
      if (strategies.get(name).defaults.sampler !== 'roulette') return;
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(sum(weights)).toBeLessThan(Infinity);
    }),
);

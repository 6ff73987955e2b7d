import {
  Archive,
  type Coordinate,
  CROSSOVERS,
  Domain,
  NOBODY,
  Offspring,
  type Point,
  Random,
  RandomStream,
  scoreOf,
} from '@isoline/core';
import fc from 'fast-check';
import { crossOrders, mutateOrder, polynomialStep, simulatedBinary } from './operators';
import { VectorGenomes } from './vector-genomes';

const coordinate = (
  kind: Coordinate['kind'],
  min: number,
  max: number,
  isLog = false,
): Coordinate => ({ kind, min, max, isLog, when: [] });
const SCALARS = [
  coordinate('real', -5, 5),
  coordinate('real', 1e-8, 1e3, true),
  coordinate('integer', -3, 4),
  coordinate('integer', 1, 1000, true),
  coordinate('integer', -1, 0x7fffffff - 1),
  coordinate('integer', -1e15, 1e15),
  coordinate('choice', 0, 1),
  coordinate('choice', 0, 6),
];

const domains = fc
  .tuple(
    fc.array(fc.constantFrom(...SCALARS), { maxLength: 8 }),
    fc.array(fc.record({ size: fc.integer({ min: 2, max: 9 }), isTour: fc.boolean() }), {
      maxLength: 2,
    }),
  )
  .filter((parts) => parts.flat().length > 0)
  .map(([scalars, orders]) => {
    const coordinates = [...scalars];
    const permutations = orders.map(({ size, isTour }) => {
      coordinates.push(...Array(size).fill(coordinate('item', 0, size - 1)));
      return { start: coordinates.length - size, size, isTour };
    });
    return new Domain(coordinates, permutations);
  });

const randomOf = (seed: number) => new Random(seed, RandomStream.Variation);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

const forDomains = (check: (domain: Domain, random: Random) => void) =>
  fc.assert(
    fc.property(domains, fc.nat(), (domain, seed) => check(domain, randomOf(seed))),
    { seed: 1 },
  );

/** With a spare row at the end. */
function holding(domain: Domain, points: Point[]): VectorGenomes {
  const genomes = new VectorGenomes(points.length + 1, domain);
  points.forEach((point, row) => genomes.view(row).set(point));
  return genomes;
}

/** The child that some edits make of row 0, or of nothing. */
function born(genomes: VectorGenomes, mother: number, write: (edits: Offspring['edits']) => void) {
  const offspring = new Offspring(1);
  offspring.open(0);
  write(offspring.edits);
  offspring.add(mother, NOBODY);
  genomes.applyEdits({
    offspring,
    rows: Int32Array.of(0),
    childRows: Int32Array.of(genomes.rows - 1),
  });
  return { point: genomes.read(genomes.rows - 1), words: offspring.edits.length };
}

function isWithin({ coordinates, permutations }: Domain, point: Point): boolean {
  return (
    coordinates.every(
      ({ kind, min, max }, at) =>
        point[at] >= min && point[at] <= max && (kind === 'real' || Number.isInteger(point[at])),
    ) &&
    permutations.every(({ start, size }) => new Set(point.slice(start, start + size)).size === size)
  );
}

describe('a vector', () => {
  test('is made again by its edits, however much of it differs from its mother', () =>
    forDomains((domain, random) => {
      const [mother, other, share] = [
        domain.sample(random),
        domain.sample(random),
        random.fraction(),
      ];
      const target = mother.map((own, at) => (random.fraction() < share ? other[at] : own));
      const genomes = holding(domain, [mother]);
      for (const base of [0, NOBODY])
        expect(born(genomes, base, (edits) => genomes.diff(edits, base, target)).point).toEqual(
          target,
        );
    }));

  test('takes three words for each real that changes, and at most two for each that it has', () => {
    const genomes = holding(new Domain(Array(300).fill(SCALARS[0])), [new Float64Array(300)]);
    const wordsFor = (changes: number) => {
      const target = new Float64Array(300).fill(0.1, 0, changes);
      const { point, words } = born(genomes, 0, (edits) => genomes.diff(edits, 0, target));
      expect(point).toEqual(target);
      return words;
    };
    expect([0, 1, 200, 201, 300].map(wordsFor)).toEqual([1, 4, 601, 601, 601]);
  });

  test('comes back exactly from its text and from its bytes', () =>
    forDomains((domain, random) => {
      const genomes = holding(
        domain,
        upTo(2).map(() => domain.sample(random)),
      );
      genomes.fromText(1, genomes.toText(0));
      genomes.fromBytes(2, genomes.toBytes(0));
      expect([genomes.read(1), genomes.read(2)]).toEqual([genomes.read(0), genomes.read(0)]);
    }));

  test.each([
    ['0,0,1', 'the point has 3 values, and the problem has 4.'],
    ['6,0,0,1', 'value 1 must be a number from -5 to 5.'],
    ['x,0,0,1', 'value 1 must be a number'],
    ['0,0.5,0,1', 'value 2 must be a whole number from -3 to 4.'],
    ['0,0,1,1', 'it must hold each of 0 to 1 once.'],
  ])('is not read from %s', (text, message) => {
    const item = coordinate('item', 0, 1);
    const domain = new Domain(
      [SCALARS[0], SCALARS[2], item, item],
      [{ start: 2, size: 2, isTour: false }],
    );
    expect(() => new VectorGenomes(1, domain).fromText(0, text)).toThrow(message);
  });
});

describe('distances', () => {
  function plainDistance(domain: Domain, one: Point, other: Point): number {
    const tours = domain.permutations.filter(({ isTour }) => isTour);
    const lacking = tours.map(({ start, size }) => {
      const [own, theirs] = [one, other].map((point) =>
        upTo(size).map((at) => [point[start + at], point[start + ((at + 1) % size)]].sort().join()),
      );
      return own.filter((edge) => !theirs.includes(edge)).length;
    });
    const terms = domain.coordinates.map(({ kind }, at) => {
      if (tours.some(({ start, size }) => at >= start && at < start + size)) return 0;
      if (kind === 'choice' || kind === 'item') return +(one[at] !== other[at]);
      return (domain.toUnit(at, one[at]) - domain.toUnit(at, other[at])) ** 2;
    });
    return sum([...lacking, ...terms]);
  }

  test('are summed as their definition sums them, pair by pair', () =>
    forDomains((domain, random) => {
      const points = upTo(6).map(() => domain.sample(random));
      const genomes = holding(domain, points);
      for (const rows of [
        [5, 0, 3, 2, 3],
        [1, 4],
      ]) {
        const sums = new Float64Array(rows.length).fill(7);
        genomes.sumDistances(Int32Array.from(rows), sums);
        rows.forEach((row, member) =>
          expect(sums[member]).toBeCloseTo(
            sum(rows.map((other) => plainDistance(domain, points[row], points[other]))),
            10,
          ),
        );
      }
    }));

  test('are exactly 0 among clones', () =>
    forDomains((domain, random) => {
      const sums = new Float64Array(7);
      holding(domain, [domain.sample(random)]).sumDistances(new Int32Array(7), sums);
      expect([...sums]).toEqual(Array(7).fill(0));
    }));
});

describe('variation', () => {
  test.each(CROSSOVERS)('with %s crossover keeps children within the domain', (kind) =>
    forDomains((domain, random) => {
      const atBounds = domain
        .first()
        .map((own, at) =>
          domain.coordinates[at].kind === 'item' ? own : domain.fromUnit(at, random.below(2)),
        );
      const genomes = holding(domain, [atBounds, domain.sample(random)]);
      const variation = genomes.variation({
        crossover: { kind, rate: 0.8 },
        mutation: { perVariable: 0.5 },
      });
      const children = upTo(5).map(() =>
        born(genomes, 0, (edits) => variation.breed(random, edits, 0, 1)),
      );
      expect(children.filter(({ point }) => !isWithin(domain, point))).toEqual([]);
    }),
  );

  test.each([
    { rate: 1, perVariable: 0, due: 0.5 },
    { rate: 0, perVariable: 0.1, due: 0.1 },
    { rate: 0, perVariable: 0, due: 0 },
  ])('changes each of 70 variables as often as is due, with %j', ({ rate, perVariable, due }) => {
    const domain = new Domain(Array(70).fill(SCALARS[0]));
    const random = randomOf(1);
    const [mother, father] = [domain.sample(random), domain.sample(random)];
    const genomes = holding(domain, [mother, father]);
    const variation = genomes.variation({
      crossover: { kind: 'sbx', rate },
      mutation: { perVariable },
    });
    const children = upTo(1000).map(
      () => born(genomes, 0, (edits) => variation.breed(random, edits, 0, 1)).point,
    );
    const shares = upTo(70).map(
      (at) => children.filter((child) => child[at] !== mother[at]).length / 1000,
    );
    const deviation = Math.sqrt((due * (1 - due)) / 1000);
    expect(shares.filter((share) => Math.abs(share - due) > 4 * deviation)).toEqual([]);
  });

  test('always changes a whole number or a choice that it mutates', () => {
    const domain = new Domain(SCALARS.slice(2));
    for (const unit of [0, 0.5, 1]) {
      const mother = domain.first().map((_, at) => domain.fromUnit(at, unit));
      const genomes = holding(domain, [mother]);
      const variation = genomes.variation({
        crossover: { kind: 'sbx', rate: 0 },
        mutation: { perVariable: 1 },
      });
      for (const seed of upTo(30)) {
        const { point } = born(genomes, 0, (edits) => variation.breed(randomOf(seed), edits, 0, 0));
        expect(point.filter((own, at) => own === mother[at])).toHaveLength(0);
      }
    }
  });

  test('with an archive makes each point of a small domain once, and then has no more', () => {
    const domain = new Domain([SCALARS[2], SCALARS[7]]);
    const [archive, genomes, random] = [
      new Archive(domain),
      holding(domain, [domain.first()]),
      randomOf(1),
    ];
    const variation = genomes.variation(
      { crossover: { kind: 'sbx', rate: 1 }, mutation: { perVariable: 0 } },
      archive,
    );
    const texts: string[] = [];
    for (let count; (count = variation.reserve!(5)) > 0;) {
      const children = upTo(count).map(
        () => born(genomes, 0, (edits) => variation.breed(random, edits, 0, 0)).point,
      );
      for (const child of children) archive.add(child, scoreOf(0));
      texts.push(...children.map(String));
    }
    expect([texts.length, new Set(texts).size]).toEqual([56, 56]);
  });
});

describe('operators', () => {
  const DRAWS = 20_000;
  const shareOf = (holds: (random: Random) => boolean, random = randomOf(1)) =>
    upTo(DRAWS).filter(() => holds(random)).length / DRAWS;

  test.each([0.8, 0.95, 1, 1.1])(
    "simulated binary crossover's spread is below %d as often as its density says",
    (spread) => {
      const due = spread <= 1 ? spread ** 16 / 2 : 1 - spread ** -16 / 2;
      const share = shareOf(
        (random) => Math.abs(simulatedBinary(0.4, 0.6, random) - 0.5) < 0.1 * spread,
      );
      expect(Math.abs(share - due)).toBeLessThan(0.015);
    },
  );

  test.each([-0.1, -0.01, 0, 0.05])(
    'a polynomial step is below %d as often as its density says',
    (step) => {
      const due = step < 0 ? (1 + step) ** 21 / 2 : 1 - (1 - step) ** 21 / 2;
      expect(Math.abs(shareOf((random) => polynomialStep(random) < step) - due)).toBeLessThan(
        0.015,
      );
    },
  );

  test("order crossover keeps a stretch, and goes on from its end in the father's order", () => {
    const [mother, father] = [upTo(7), [3, 6, 0, 5, 1, 4, 2]];
    const from = (items: number[], place: number) => [
      ...items.slice(place),
      ...items.slice(0, place),
    ];
    const due = upTo(7).flatMap((last) =>
      upTo(last).map((first) => {
        const kept = mother.slice(first, last + 1);
        const rest = from(father, last + 1).filter((item) => !kept.includes(item));
        return from([...kept, ...rest], 7 - first).join();
      }),
    );
    const children = upTo(500).map((seed) => {
      const child = Float64Array.from(mother);
      crossOrders(child, Float64Array.from(father), randomOf(seed));
      return child.join();
    });
    expect(new Set(children)).toEqual(new Set(due));
  });

  test('a tour is mutated by reversals, and another order by swaps and moves either way too', () => {
    const mutants = (isTour: boolean) =>
      new Set(
        upTo(600).map((seed) => {
          const items = Float64Array.of(0, 1, 2, 3);
          mutateOrder(items, isTour, randomOf(seed));
          return items.join('');
        }),
      );
    const reversals = ['1023', '0213', '0132', '2103', '0321', '3210'];
    const moves = ['1203', '0231', '1230', '2013', '0312', '3012'];
    expect(mutants(true)).toEqual(new Set(reversals));
    expect(mutants(false)).toEqual(new Set([...reversals, '3120', ...moves]));
  });
});

import { ga, DEFAULTS, DEFAULTS_VERSION, type Settings } from '@isoline/algorithms';
import { Closes, evaluatorOf, type Members, membersOf, Population } from '@isoline/core';
import { bits } from '@isoline/encodings';
import { createLandscape, type Instance } from '@isoline/landscapes';
import { strategies } from '@isoline/selection';
import { Engine } from './engine';
import { LocalDriver } from './local-driver';

const SIZE = 23;
/** Where each of the three islands begins, and where the last ends. */
const BOUNDS = [0, 8, 16, 23];
const islandAt = (place: number) => BOUNDS.findLastIndex((first) => first <= place);
const SPACE = { encoding: bits(40), loci: 40 };
const landscape = createLandscape(
  { kind: 'nkq', n: 40, k: 3, q: 3, seed: 1 } as Instance,
  new Uint8Array(),
);

const SCHEMES = [
  { scheme: 'steady-state' },
  { scheme: 'steady-state', batch: 3, replacement: 'worst' },
  { scheme: 'generational', elites: 1 },
  { scheme: 'paired' },
];

function start(keys: object, islands: object, known = strategies) {
  const given = { ...keys, islands: { count: 3, ...islands } };
  const own = ga.resolve(given, SPACE, DEFAULTS[DEFAULTS_VERSION]);
  const settings = { algorithm: 'ga', seed: 3, batch: 1, ...keys, ...own } as Settings;
  const population = new Population(SPACE.encoding, SIZE, 'maximize', { islands: 3, helix: true });
  const listener = { limit: (_: number, to: number) => to, onBirths() {} };
  const engine = new Engine(population, { phases: [{ at: 0, settings }], stop: {} }, listener);
  const driver = new LocalDriver(engine, evaluatorOf(landscape, population), known);
  const { offspring, genomes, helix } = population;
  const individual = (row: number, bornAt: number) => ({
    genome: genomes.toText(row),
    hidden: helix!.toBytes(row).join(),
    fitness: landscape.evaluate(genomes, row),
    bornAt,
  });
  const members = () =>
    Array.from(population.rows, (row, place) => individual(row, population.bornAt[place]));

  /** The next step's children, and the population as they alone would leave it. */
  function step() {
    const placed = members();
    const children: { mother: number; father: number; place: number }[] = [];
    listener.limit = (child) => {
      const { mothers, fathers, places, fitness } = offspring;
      children.push({ mother: mothers[child], father: fathers[child], place: places[child] });
      placed[places[child]] = individual(population.childRows[child], population.evaluations + 1);
      expect(fitness[child]).toBe(placed[places[child]].fitness);
      return child + 1;
    };
    do driver.advance(1);
    while (population.waiting > 0);
    return { children, placed, endsGeneration: offspring.closes[offspring.from] > Closes.Step };
  }
  step();
  return { population, driver, members, step };
}

type Individual = ReturnType<ReturnType<typeof start>['members']>[number];
const sorted = (members: Individual[]) =>
  members.toSorted((one, other) => one.fitness - other.fitness || one.bornAt - other.bornAt);
const byIsland = (members: Individual[]) =>
  [0, 1, 2].map((island) => sorted(members.slice(BOUNDS[island], BOUNDS[island + 1])));

describe.each(SCHEMES)('islands under %j', (keys) => {
  test.each([
    { topology: 'ring', migrants: 1, senders: [[2], [0], [1]] },
    { topology: 'ring', migrants: 6, senders: [[2], [0], [1]] },
    {
      topology: 'full',
      migrants: 3,
      senders: [
        [1, 2],
        [0, 2],
        [0, 1],
      ],
    },
  ])(
    'breed apart, and every other generation $migrants best replace the worst in a $topology',
    ({ senders, ...islands }) => {
      const { population, members, step } = start(keys, { ...islands, every: 2 });
      while (population.generation < 6) {
        const { children, placed, endsGeneration } = step();
        for (const { mother, father, place } of children)
          expect([islandAt(mother), islandAt(father)]).toEqual([islandAt(place), islandAt(place)]);
        if (!endsGeneration || population.generation % 2 === 1) {
          expect(members()).toEqual(placed);
          continue;
        }
        const before = byIsland(placed);
        const expected = senders.map((own, island) => {
          const arrivals = own.flatMap((sender) => before[sender].slice(-islands.migrants));
          return sorted([...before[island].slice(arrivals.length), ...arrivals]);
        });
        expect(byIsland(members())).toEqual(expected);
      }
    },
  );

  test('share a generation as populations of their own sizes would have it', () => {
    const { step } = start(keys, {});
    const births = [0, 0, 0];
    for (let isOver = false; !isOver;) {
      const { children, endsGeneration } = step();
      for (const { place } of children) births[islandAt(place)]++;
      isOver = endsGeneration;
    }
    expect(births).toEqual(
      { generational: [7, 7, 6], paired: [4, 4, 3] }[keys.scheme] ?? [8, 8, 7],
    );
  });

  test("are not touched by another island's strategy while nobody migrates", () => {
    const [one, other] = ['rank', 'extrema'].map((strategy) => {
      const { driver, members } = start(keys, {
        migrants: 0,
        selection: [{}, { strategy }, { strategy: 'uniform' }],
      });
      driver.advance(500);
      return byIsland(members());
    });
    expect([other[0], other[2]]).toEqual([one[0], one[2]]);
    expect(other[1]).not.toEqual(one[1]);
  });

  test('show a strategy the measures of its island alone', () => {
    const sizes = new Set<number>();
    const measuresOf = (members: Members) => ({
      top: members.topMerit(),
      ranks: [...members.ranks()],
      distances: [...members.squaredDistancesToCentroid()],
    });
    const spy = {
      ...strategies.get('rank')!,
      name: 'spy',
      weigh(members: Members) {
        const { genomes, rows, merit, size } = members;
        sizes.add(size);
        expect([...merit]).toEqual(Array.from(rows, (row) => landscape.evaluate(genomes, row)));
        expect(measuresOf(members)).toEqual(measuresOf(membersOf(genomes, rows, merit)));
        return merit;
      },
    };
    const known = new Map([['spy', spy]]);
    start({ ...keys, selection: { strategy: 'spy' } }, { every: 2 }, known).driver.advance(200);
    expect([...sizes]).toEqual([8, 7]);
  });
});

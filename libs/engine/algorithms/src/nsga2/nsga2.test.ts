import { Domain, NOBODY, Population, Random, RandomStream, scoreOf } from '@isoline/core';
import { vectors } from '@isoline/encodings';
import { coordinates } from '../testing/drive';
import { sum, times } from '../testing/exercise';
import { Survival } from './survival';
import { tournament } from './tournament';

interface Plain {
  readonly objectives: number[];
  readonly violation: number;
}

const dominates = (one: Plain, other: Plain): boolean =>
  one.violation + other.violation > 0
    ? one.violation < other.violation
    : one !== other && one.objectives.every((own, at) => own >= other.objectives[at]);

function crowdingIn(front: Plain[], point: Plain): number {
  return sum(
    point.objectives.map((own, at) => {
      const values = front.map(({ objectives }) => objectives[at]).sort((a, b) => a - b);
      const place = values.indexOf(own);
      const gap = (values[place + 1] ?? Infinity) - (values[place - 1] ?? -Infinity);
      return gap / (values.at(-1)! - values[0]);
    }),
  );
}

/** The paper's main loop, as each point's front and crowding distance in the order of survival. */
function plainOrder(points: Plain[], rank = 0): { point: Plain; key: number[] }[] {
  if (points.length === 0) return [];
  const front = points.filter((own) => !points.some((other) => dominates(other, own)));
  const rest = points.filter((own) => !front.includes(own));
  return front
    .map((point) => ({ point, key: [rank, crowdingIn(front, point)] }))
    .sort((one, other) => other.key[1] - one.key[1] || 0)
    .concat(plainOrder(rest, rank + 1));
}

function populationOf(members: Plain[]): Population {
  const objectives = members[0].objectives.map((_, at) => ({
    name: `f${at}`,
    direction: 'maximize' as const,
  }));
  const encoding = vectors(new Domain(coordinates(1, 'real', 0, 1)));
  const population = new Population(encoding, members.length, 'maximize', {
    objectives,
    constraints: 1,
  });
  population.loadScores(
    members.map((own) =>
      scoreOf(0, Float64Array.of(own.violation), Float64Array.from(own.objectives)),
    ),
  );
  return population;
}

test.each([2, 3, 5])('the survivors in %i objectives are those of the paper', (count) => {
  const random = new Random(count, RandomStream.Sampling);
  for (let size = 2; size < 30; size++) {
    const points = times(2 * size, () => ({
      objectives: times(count, () => random.fraction()),
      violation: Math.max(0, random.fraction() - 0.3 * (1 + (size % 4))),
    }));
    const survivors = points.slice(0, size);
    const children = points.slice(size);
    const population = populationOf(survivors);
    population.offspring.objectives.set(children.flatMap(({ objectives }) => objectives));
    population.offspring.constraints.set(children.map(({ violation }) => violation));
    new Survival(population, size).placesOfOffspring().forEach((place, child) => {
      if (place !== NOBODY) survivors[place] = children[child];
    });
    const order = plainOrder(points);
    expect(order.filter(({ point }) => survivors.includes(point)).map(({ key }) => key)).toEqual(
      order.slice(0, size).map(({ key }) => key),
    );
  }
});

test('a member wins as many tournaments as there are members worse than it', () => {
  const population = populationOf(times(5, (at) => ({ objectives: [at, at], violation: 0 })));
  const random = new Random(1, RandomStream.Selection);
  const wins = times(5, () => 0);
  for (let draw = 0; draw < 20_000; draw++) wins[tournament(population, random)]++;
  wins.forEach((count, member) => expect(count / 20_000).toBeCloseTo(member / 10, 1.5));
});

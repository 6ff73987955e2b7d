import { membersOf, NO_PARAMS } from '@isoline/core';
import { bits } from '@isoline/encodings';
import { packDoubles, packGenomes, readAnswers } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import { collect, seeded } from '@isoline/testing';
import fc from 'fast-check';
import { streamHandler } from './stream-handler';

const NONE = new Uint8Array();
const SIZE = 6;
const EMPTY = {
  populations: [],
  keepAs: [],
  kept: [],
  places: [],
  lengths: [],
  numbers: NONE,
  genomes: NONE,
};

/** A member is its genome of eight bits, its merit and its birth. */
function membersFrom(list, stepStart) {
  const genomes = bits(8)(list.length);
  list.forEach(([byte], row) => genomes.fromBytes(row, Uint8Array.of(byte)));
  const [merit, bornAt] = [1, 2].map((at) => Float64Array.from(list, (member) => member[at]));
  return membersOf(genomes, Int32Array.from(list.keys()), merit, { bornAt, stepStart });
}

const wireOf = ({ genomes, rows, merit, bornAt, stepStart }) => ({
  ...{ problem: '', params: '', cases: NONE, objectives: NONE, violations: NONE },
  genomes: packGenomes(genomes, rows),
  merits: packDoubles(merit),
  bornAt: packDoubles(bornAt),
  evaluations: stepStart,
});

async function answersTo(strategy, requests) {
  const { weighChanges } = streamHandler(() => ({ ...strategy, version: '1' }), jest.fn());
  const responses = await collect(
    weighChanges(requests.map((request) => ({ ...EMPTY, ...request }))),
  );
  return responses.map(({ answers }) =>
    readAnswers(answers).map((weights) => weights && [...weights]),
  );
}

const births = fc.array(fc.tuple(fc.nat(255), fc.integer({ min: 1, max: 4 }), fc.nat(SIZE - 1)), {
  minLength: SIZE + 1,
  maxLength: 40,
});

test.each([...strategies.values()].filter(({ needsCases }) => !needsCases))(
  '$name gives a population that is kept from step to step the weights that it gives a fresh one',
  (strategy) =>
    fc.assert(
      fc.asyncProperty(births, async (all) => {
        const list = all.slice(0, SIZE).map(([byte, merit], at) => [byte, merit, at + 1]);
        const fresh = [membersFrom(list, SIZE)];
        const changes = all.slice(SIZE).map(([byte, merit, place], at) => {
          const now = SIZE + at + 1;
          list[place] = [byte, merit, now];
          fresh.push(membersFrom(list, now));
          const numbers = packDoubles(Float64Array.of(merit, now, now));
          return {
            kept: [7],
            places: [place],
            numbers,
            genomes: Uint8Array.of(byte),
            lengths: [1],
          };
        });
        expect(
          await answersTo(strategy, [{ populations: [wireOf(fresh[0])], keepAs: [7] }, ...changes]),
        ).toEqual(fresh.map((members) => [[...strategy.weigh(members, NO_PARAMS, {})]]));
      }),
      seeded(10),
    ),
);

test('a population that throws, or is not kept, is declined, and the others are weighed', async () => {
  const touchy = {
    name: 'touchy',
    weigh({ merit }) {
      if (merit[0] === 13) throw new RangeError('a bug');
      return merit;
    },
  };
  const populations = [1, 13, 2].map((merit) => wireOf(membersFrom([[0, merit, 1]], 1)));
  const unknown = {
    kept: [9],
    places: [0],
    lengths: [0],
    numbers: packDoubles(new Float64Array(3)),
  };
  expect(await answersTo(touchy, [{ populations, keepAs: [0, 0, 0], ...unknown }])).toEqual([
    [[1], undefined, [2], undefined],
  ]);
});

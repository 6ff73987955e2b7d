import { setImmediate } from 'node:timers/promises';
import { collect, scratch, stopped } from '@isoline/testing';
import { embeddedLab } from './embedded';

const onesIn = (genome: string): number => genome.replaceAll('0', '').length;
const distance = (one: string, other: string): number =>
  [...one].filter((bit, locus) => bit !== other[locus]).length;

const ISLANDS = { count: 3, every: 2, selection: [{ strategy: 'extrema' }, { strategy: 'rank' }] };

/** With several workers, its calls overtake each other. */
async function run(workers: number, keys: object = {}, evaluations = 240) {
  let calls = 0;
  const f = async ({ genome }) => {
    for (let turn = (++calls * 7) % 23; turn >= 0; turn--) await setImmediate();
    return onesIn(genome);
  };
  const lab = embeddedLab(scratch(), { functions: { f }, workers });
  const spec = {
    problem: { kind: 'function', name: 'f', n: 2000 },
    population: 12,
    islands: ISLANDS,
    noisy: false,
    evaluation: { async: true },
    stop: { evaluations },
    seed: 1,
    ...keys,
  };
  const { id, status, message } = await stopped(lab, lab.submit(spec));
  expect({ status, message }).toEqual({ status: 'finished', message: null });
  return { lab, id, births: await collect(lab.evaluations(id)) };
}

test('the islands are asked in turn', async () => {
  const { births } = await run(1, {}, 42);
  const bred = births.slice(12).map(({ island }) => island);
  expect(bred).toEqual(Array.from({ length: 30 }, (_, birth) => birth % 3));
});

test.each([
  { replacement: 'tournament' },
  { replacement: 'worst' },
  { scheme: 'generational', elites: 1 },
])('under %j an answer stays on its island, and the best migrate on time', async (keys) => {
  const { lab, id, births } = await run(6, keys, 61);
  expect(await lab.verify(id)).toMatchObject({ ok: true, method: 'order' });
  let { population: before } = await lab.replay(id, { at: 12 });
  for (let at = 13; at <= 61; at++) {
    const { population: after } = await lab.replay(id, { at });
    const changed = after.filter(({ bornAt }, place) => bornAt !== before[place].bornAt);
    // Generations 2 and 4 end here.
    if (at === 36 || at === 60) {
      const migrants = changed.filter(
        ({ bornAt, island }) => bornAt < at || island !== births[at - 1].island,
      );
      expect(migrants.map(({ island }) => island)).toEqual([0, 1, 2]);
      for (const { bornAt, fitness, island } of migrants) {
        const home = (island! + 2) % 3;
        expect(after).toContainEqual(expect.objectContaining({ bornAt, island: home }));
        const natives = after.filter((own) => own.island === home && !migrants.includes(own));
        expect(fitness).toBe(Math.max(...natives.map((own) => own.fitness!)));
      }
    } else expect(changed).toMatchObject([{ bornAt: at, island: births[at - 1].island }]);
    before = after;
  }
});

test('a lineage names the true parents, even those whom a migrant has replaced since', async () => {
  const islands = { count: 3, every: 1, migrants: 3, selection: [{ strategy: 'uniform' }] };
  const keys = { islands, crossover: { rate: 0 }, mutation: { perBit: 0.025 } };
  const { lab, id, births } = await run(10, keys, 400);
  const { steps, migrations } = await lab.lineage(id);
  expect(migrations!.length).toBeGreaterThan(2);
  const genomes = steps.map(({ evaluation }) => births[evaluation - 1].genome!);
  let { island } = steps[0];
  for (const step of steps) {
    const { depth } = step;
    expect(step.island).toBe(island);
    // A child is about 50 flips from its parent, and at least twice as far from anyone else.
    if (depth > 0) expect(distance(genomes[depth], genomes[depth - 1])).toBeLessThan(75);
    for (const { from, to } of migrations!.filter((own) => own.depth === depth)) {
      expect(from).toBe(island);
      island = to;
    }
  }
});

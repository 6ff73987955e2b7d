import type { Evaluation, Lab } from '@isoline/lab';
import { collect, scratch, stopped } from '@isoline/testing';
import { embeddedLab } from './embedded';

const OBJECTIVES = { cost: 'minimize', yield: 'maximize' };
const SPACES = {
  bits: { n: 16 },
  vectors: { variables: { x: { type: 'real', min: 0, max: 1, size: 3 } } },
  permutations: { variables: { x: { type: 'permutation', size: 7 } } },
};

interface Candidate {
  bits?: Uint8Array;
  variables: { x?: number[] };
}

/** Whole numbers, so that areas can be counted and ties are common. */
function f({ bits, variables }: Candidate) {
  const x = Array.from(bits ?? variables.x!);
  const weighed = (step: number) =>
    Math.round(x.reduce((sum, own, at) => sum + own * ((step * at + 3) % 11), 0));
  if (weighed(7) % 13 === 0) return { error: 'diverged' };
  return { objectives: [weighed(2), weighed(5)], constraints: [(weighed(3) % 4) - 2] };
}

const labWith = (own: (candidate: Candidate) => unknown = f) =>
  embeddedLab(scratch(), { functions: { f: own as never } });

const specOf = (problem: object, keys: object = {}) => ({
  problem: { kind: 'function', name: 'f', objectives: OBJECTIVES, constraints: 1, ...problem },
  population: 10,
  evaluation: { onFailure: 'worst', retries: 0 },
  stop: { evaluations: 200 },
  seed: 1,
  ...keys,
});

const ZDT = { problem: { kind: 'zdt', function: 1, n: 4 }, algorithm: 'auto', seed: 1 };

const run = (lab: Lab, spec: object) => stopped(lab, lab.submit(spec));

/** The first evaluation of each feasible point that no other dominates. */
function plainFront(all: Evaluation[]): Evaluation[] {
  const feasible = all.filter(({ feasible }) => feasible);
  const keys = feasible.map(({ genome, variables }) => JSON.stringify([genome, variables]));
  const dominates = ([a, b]: readonly number[], [c, d]: readonly number[]) =>
    a <= c && b >= d && (a < c || b > d);
  return feasible.filter(
    (own, at) =>
      keys.indexOf(keys[at]) === at &&
      !feasible.some((other) => dominates(other.objectives!, own.objectives!)),
  );
}

/** Column by column of cost, up to a whole number. */
function plainArea(points: Evaluation[], [cost, floor]: readonly number[]): number {
  const heightAt = (column: number) =>
    Math.max(
      0,
      ...points.map(({ objectives }) => (objectives![0] <= column ? objectives![1] - floor : 0)),
    );
  return Array.from({ length: cost }, (_, column) => heightAt(column)).reduce(
    (sum, own) => sum + own,
  );
}

describe.each(Object.entries(SPACES))('on %s, with a constraint and failures', (_, space) => {
  test.each(['ga', 'random'])(
    '%s has the front and the hypervolume of its evaluations, at any moment',
    async (algorithm) => {
      const lab = labWith();
      const reference = [150, -1];
      const { id, hypervolume, best } = await run(
        lab,
        specOf({ ...space, reference }, { algorithm }),
      );
      const all = await collect(lab.evaluations(id));
      expect([best, hypervolume]).toEqual([null, plainArea(plainFront(all), reference)]);
      expect(all.some(({ objectives, error }) => objectives === null && error === 'diverged')).toBe(
        true,
      );
      for (const at of [7, 55, 200]) {
        const front = await lab.front(id, { at, reference: [90, 2] });
        const expected = plainFront(all.slice(0, at));
        expect(front.points.toSorted((one, other) => one.evaluation - other.evaluation)).toEqual(
          expected.map(({ evaluation, genome, variables, objectives, constraints }) => ({
            ...{ evaluation, genome, variables, objectives, constraints },
          })),
        );
        expect(front.hypervolume).toBe(plainArea(expected, [90, 2]));
      }
      for (const { bornAt, objectives } of (await lab.replay(id, { at: 105 })).population)
        expect(objectives ?? null).toEqual(all[bornAt - 1].objectives);
      expect(await lab.verify(id)).toMatchObject({ ok: true });
    },
  );
});

test('a run works its reference out once, and a fork or a resume ends with the same front', async () => {
  const lab = labWith();
  const whole = await run(lab, specOf(SPACES.vectors));
  const part = await run(lab, specOf(SPACES.vectors, { stop: { evaluations: 15 } }));
  const { digest, hypervolume, front } = whole;
  for (const started of [
    lab.resume(part.id, { 'stop.evaluations': 200 }),
    lab.fork(whole.id, { at: 123 }),
  ])
    expect(await stopped(lab, started)).toMatchObject({ digest, hypervolume, front });
  expect((await lab.front(whole.id, { at: 10 })).reference).toEqual(front!.reference);
  await expect(lab.replicate(whole.id, { at: 10 }, { elites: 1 }, 2)).rejects.toThrow(
    /too few feasible points/,
  );
});

test.each([
  ['zdt', { kind: 'zdt', function: 1, n: 4 }],
  ['dtlz', { kind: 'dtlz', function: 1, n: 3 }],
])('on %s, a fork from past a snapshot goes on as its parent did', async (_, problem) => {
  const lab = labWith();
  const spec = {
    problem,
    scheme: 'generational',
    population: 70,
    stop: { evaluations: 60_000 },
    seed: 1,
  };
  const { id, digest, hypervolume, front } = await run(lab, spec);
  const events = await collect(lab.watch(id));
  expect(events.filter(({ type }) => type === 'snapshot')).toHaveLength(1);
  expect(events.filter(({ type }) => type === 'improved').length).toBeLessThan(1300);
  const fork = await stopped(lab, lab.fork(id, { at: 59_000 }));
  expect(fork).toMatchObject({ digest, hypervolume, front });
  expect(await lab.verify(fork.id)).toMatchObject({ ok: true });
});

test('a target stops a run at the very evaluation that takes the hypervolume there', async () => {
  const lab = labWith();
  const { id, hitAt, evaluations, stopReason } = await run(lab, {
    ...ZDT,
    stop: { target: 0.873 },
  });
  expect([stopReason, hitAt]).toEqual(['target', evaluations]);
  expect(evaluations).toBeGreaterThan(512);
  expect((await lab.front(id, { at: evaluations - 1 })).hypervolume).toBeLessThan(0.873);
  const { hypervolume } = await lab.front(id);
  expect(hypervolume).toBeGreaterThanOrEqual(0.873);
  expect((await lab.story(id)).improvements.at(-1)).toEqual({
    evaluation: hitAt,
    fitness: hypervolume,
  });
  expect((await lab.lineage(id)).steps.at(-1)).toMatchObject({
    objectives: expect.any(Array),
    evaluation: hitAt,
  });
  expect(await lab.verify(id)).toMatchObject({ ok: true });
});

test('stagnation counts from the last rise of the hypervolume, which begins the last epoch', async () => {
  const lab = labWith();
  const spec = specOf({ ...SPACES.bits, reference: [150, -1] }, { stop: { stagnation: 60 } });
  const { id, evaluations, hypervolume } = await run(lab, spec);
  const before = async (count: number) =>
    (await lab.front(id, { at: evaluations - count })).hypervolume;
  expect(await before(60)).toBe(hypervolume);
  expect(await before(61)).toBeLessThan(hypervolume!);
  expect((await lab.plateaus(id)).epochs.at(-1)).toMatchObject({
    fitness: hypervolume,
    length: 60,
  });
});

test('a sweep needs one reference point for each problem', async () => {
  const vary = { 'problem.reference': [1, 2].map((own) => [own, own]) };
  await expect(labWith().sweep({ ...ZDT, sweep: { runs: 2, vary } })).rejects.toThrow(
    /several reference points/,
  );
  await expect(labWith().sweep(specOf(SPACES.bits, { sweep: { runs: 2 } }))).rejects.toThrow(
    /reference is missing, and a sweep/,
  );
});

test('importance ranks the variables for each objective', async () => {
  const lab = labWith(({ variables: { a, b } }: { variables: Record<string, never> }) => ({
    objectives: [a, b],
  }));
  const unit = { type: 'real', min: 0, max: 1 };
  const problem = { variables: { c: unit, b: unit, a: unit }, constraints: 0 };
  const { id } = await run(
    lab,
    specOf(problem, { algorithm: 'random', stop: { evaluations: 25 } }),
  );
  const { variables, objectives } = await lab.importance(id);
  expect(objectives!.map((own) => [own.name, own.variables[0].name])).toEqual([
    ['cost', 'a'],
    ['yield', 'b'],
  ]);
  expect(variables.at(-1)!.name).toBe('c');
});

test('a run with no feasible point finishes, with an empty front', async () => {
  const lab = labWith(() => ({ objectives: [1, 2], constraints: [1] }));
  const { id, status, hypervolume } = await run(lab, specOf(SPACES.bits));
  expect([status, hypervolume]).toEqual(['finished', 0]);
  expect(await lab.front(id)).toMatchObject({ points: [], reference: null, hypervolume: 0 });
});

test.each([
  [{ objectives: { cost: 'minimize' } }, {}, /must name 2 to 16 objectives, and names 1/],
  [{ objectives: { b: 'minimize', 1: 'minimize' } }, {}, /has the name "1"/],
  [{ direction: 'minimize' }, {}, /direction cannot stand beside/],
  [{ reference: [1, 2, 3] }, {}, /each of the 2 objectives, and has 3/],
  [{}, { stop: { target: 1 } }, /reference is missing, and a target/],
  [{}, { algorithm: 'p3' }, /p3, which searches for one objective/],
  [{}, { changes: [{ at: 5, set: { algorithm: 'scout' } }] }, /scout, which searches for one/],
])('%j with %j is refused before the run starts', async (problem, keys, message) => {
  await expect(labWith().submit(specOf({ ...SPACES.bits, ...problem }, keys))).rejects.toThrow(
    message,
  );
});

test.each([
  [() => ({ objectives: [1, 2, 3] }), /evaluation 1 has 3 objectives, and .* names 2/],
  [() => 1, /evaluation 1 has a fitness, and .* names 2/],
  [() => ({ objectives: [1, Math.random()] }), /noisy: .* for objectives\[1\]/],
])('a wrong count of objectives, or noise in one, fails the run', async (own, message) => {
  expect(await run(labWith(own), specOf({ ...SPACES.bits, constraints: 0 }))).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(message),
  });
});

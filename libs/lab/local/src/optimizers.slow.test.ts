import { readFileSync } from 'node:fs';
import { algorithms } from '@isoline/algorithms';
import { Payload } from '@isoline/contracts';
import { fileOf, recordsOf, scratch, seeded, stopped } from '@isoline/testing';
import fc from 'fast-check';
import { embeddedLab } from './embedded';

const MIXED = {
  rate: { type: 'real', min: 1e-4, max: 1, scale: 'log' },
  dropout: { type: 'real', min: 0, max: 0.5, step: 0.05 },
  degree: { type: 'integer', min: 2, max: 5, when: { kernel: 'poly' } },
  kernel: { type: 'choice', values: [null, 'rbf', 'poly'] },
  weights: { type: 'real', min: -1, max: 1, size: 2 },
};
const SPACES = {
  mixed: { variables: MIXED },
  ordered: { variables: { order: { type: 'permutation', size: 7 }, on: { type: 'boolean' } } },
  choices: { variables: { sites: { type: 'choice', values: ['a', 'c', 'g'], size: 8 } } },
  bits: { n: 24 },
};

/** Rugged, with plateaus, and a function of all that it is given. */
const hashOf = ({ genome, variables }) =>
  [...JSON.stringify([genome, variables])].reduce(
    (sum, letter, at) => (sum + letter.charCodeAt(0) * (at + 1)) % 101,
    0,
  );

function labWith(constraints = 0, folder = scratch()) {
  const calls: string[] = [];
  const f = (candidate) => {
    calls.push(JSON.stringify([candidate.genome, candidate.variables]));
    const fitness = hashOf(candidate);
    if (fitness === 50) return { error: 'diverged' };
    return constraints > 0 ? { fitness, constraints: [(fitness % 7) - 2, fitness - 90] } : fitness;
  };
  return { lab: embeddedLab(folder, { functions: { f } }), calls, folder };
}

const specOf = (space: object, keys: object) => ({
  problem: { kind: 'function', name: 'f', ...space },
  noisy: false,
  evaluation: { onFailure: 'worst', retries: 0 },
  seed: 1,
  ...keys,
});

/** Those that take the space, as their own validation says. */
async function takes(space: object, keys: object): Promise<boolean> {
  return labWith()
    .lab.evaluate(specOf(space, keys), [])
    .then(
      () => true,
      () => false,
    );
}

describe.each(
  [...algorithms.values()].filter(({ needsBits }) => !needsBits).map(({ name }) => name),
)('%s', (algorithm) => {
  test('gives one digest whether it runs whole, is resumed or is forked, and verifies', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.record({
          space: fc.constantFrom(...Object.values(SPACES)),
          constraints: fc.constantFrom(0, 2),
          batch: fc.constantFrom(1, 3, 7),
          first: fc.constantFrom(algorithm, 'ga'),
          swapAt: fc.integer({ min: 1, max: 40 }),
          cut: fc.integer({ min: 1, max: 59 }),
        }),
        async ({ space, constraints, batch, first, swapAt, cut }) => {
          const problem = { ...space, constraints };
          const keys = {
            algorithm: first,
            population: 8,
            batch,
            changes: [{ at: swapAt, set: { algorithm, batch: 2 } }],
          };
          fc.pre(await takes(problem, keys));
          const { lab, calls } = labWith(constraints);
          const run = (evaluations: number) =>
            stopped(lab, lab.submit(specOf(problem, { ...keys, stop: { evaluations } })));
          const whole = await run(60);
          expect(whole).toMatchObject({ status: 'finished', evaluations: 60, algorithm });
          if ('variables' in space) expect(new Set(calls).size).toBe(calls.length);

          const { id } = await run(cut);
          const resumed = await stopped(lab, lab.resume(id, { 'stop.evaluations': 60 }));
          const fork = await stopped(lab, lab.fork(whole.id, { at: cut }));
          expect([resumed.digest, fork.digest]).toEqual([whole.digest, whole.digest]);
          expect(await lab.verify(resumed.id)).toMatchObject({ ok: true, digest: whole.digest });
        },
      ),
      seeded(8),
    );
  });

  test('evaluates each point of a small space once, and ends as exhausted', async () => {
    const { kernel, degree } = MIXED;
    const small = [
      [{ kernel, degree, on: { type: 'boolean' } }, 12],
      [{ order: { type: 'permutation', size: 4 } }, 24],
      [{ sites: { type: 'choice', values: [1, 2, 3], size: 3 } }, 27],
      [{ switches: { type: 'boolean', size: 4 } }, 16],
    ] as const;
    let tried = 0;
    for (const [variables, points] of small) {
      if (!(await takes({ variables }, { algorithm }))) continue;
      const { lab, calls } = labWith();
      const run = await stopped(
        lab,
        lab.submit(specOf({ variables }, { algorithm, population: 6 })),
      );
      expect([run.stopReason, calls.length, new Set(calls).size]).toEqual([
        'exhausted',
        points,
        points,
      ]);
      tried++;
    }
    expect(tried).toBeGreaterThan(0);
  });
});

test('start points are evaluated first, exactly as given, and one outside the space is refused by name', async () => {
  const start = [
    { rate: 0.001, dropout: 0.15, kernel: null, weights: [0.1, -1] },
    { rate: 1, dropout: 0, degree: 3, kernel: 'poly', weights: [0, 0] },
  ];
  for (const algorithm of ['ga', 'random']) {
    const { lab, calls } = labWith();
    await stopped(
      lab,
      lab.submit(specOf(SPACES.mixed, { algorithm, start, stop: { evaluations: 150 } })),
    );
    expect(calls.slice(0, 2).map((call) => JSON.parse(call)[1])).toEqual(start);
  }
  await expect(
    labWith().lab.submit(specOf(SPACES.mixed, { start: [{ ...start[0], dropout: 0.12 }] })),
  ).rejects.toThrow(
    'start[0] is outside the space: dropout must be from 0 to 0.5, in steps of 0.05, and is 0.12.',
  );
});

test('the best is the fittest feasible point, or else the one with the least violation', async () => {
  const variables = { x: { type: 'integer', min: 0, max: 30 } };
  const bestUnder = async (constraint: (x: number) => number) => {
    const f = ({ variables: { x } }) => ({ fitness: x, constraints: [constraint(x)] });
    const lab = embeddedLab(scratch(), { functions: { f } });
    return (
      await stopped(
        lab,
        lab.submit(specOf({ variables, constraints: 1 }, { stop: { target: 25 } })),
      )
    ).best;
  };
  expect(await bestUnder((x) => x - 12)).toMatchObject({
    fitness: 12,
    feasible: true,
    violation: 0,
  });
  expect(await bestUnder((x) => 2 + Math.abs(x - 27))).toMatchObject({
    fitness: 27,
    feasible: false,
    violation: 2,
  });
});

test('a long run goes on from its checkpoint to the same digest, and still repeats no point', async () => {
  const variables = { x: { type: 'integer', min: 0, max: 4, size: 7 } };
  const spec = (evaluations: number) =>
    specOf(
      { variables, constraints: 2 },
      { algorithm: 'random', batch: 500, stop: { evaluations } },
    );
  const [one, other] = [labWith(2), labWith(2)];
  const whole = await stopped(one.lab, one.lab.submit(spec(20_000)));
  const { id } = await stopped(other.lab, other.lab.submit(spec(17_000)));
  const payloads = recordsOf(readFileSync(fileOf(other.folder, id))).map(({ payload }) =>
    Payload.decode(payload),
  );
  expect(payloads.filter(({ checkpoint }) => checkpoint.length > 0)).toHaveLength(2);
  expect(
    (await stopped(other.lab, other.lab.resume(id, { 'stop.evaluations': 20_000 }))).digest,
  ).toBe(whole.digest);
  expect(new Set(other.calls).size).toBe(20_000);
  expect(await other.lab.verify(id)).toMatchObject({ ok: true });
});

test("a generation's best is a member's, though a step has more children than there are places", async () => {
  const { lab } = labWith();
  const keys = { algorithm: 'random', population: 3, batch: 10, stop: { evaluations: 300 } };
  const { id } = await stopped(lab, lab.submit(specOf(SPACES.mixed, keys)));
  const { samples } = await lab.story(id);
  expect(samples).toHaveLength(30);
  for (const { evaluation, best } of samples) {
    const { population } = await lab.replay(id, { at: evaluation });
    expect(best).toBe(Math.max(...population.map(({ fitness }) => fitness ?? -1)));
  }
});

import { REPLACEMENTS, SCHEMES } from '@isoline/algorithms';
import { CROSSOVERS, Population, SAMPLERS } from '@isoline/core';
import { Recorder } from '@isoline/history';
import { spaceOf } from '@isoline/landscapes';
import { Engine } from '@isoline/loop';
import { localDriverOf } from '@isoline/replay';
import { strategies } from '@isoline/selection';
import { type Plan, planOf } from '@isoline/spec';

/** Drives a run to its stop in proposals of at most these sizes, in turn, with a commit after each. */
function digestOf(plan: Plan, sizes: number[]): string {
  const { problem, population: size } = plan.setup;
  const population = new Population(spaceOf(problem).encoding, size, 'maximize');
  const recorder = new Recorder(population, true);
  const engine = new Engine(population, plan, recorder);
  const driver = localDriverOf(engine, plan.setup, new Uint8Array());
  for (let turn = 0; !engine.stopReason; turn++) {
    driver.advance(sizes[turn % sizes.length]);
    if (turn % 40 === 0) recorder.take();
  }
  return Buffer.from(recorder.digest()).toString('hex');
}

const combinations = [...strategies.values()].flatMap(({ name: strategy, defaults, schema }) =>
  // The strategies with params add nothing to how samplers and crossovers combine.
  (schema ? [defaults.sampler] : SAMPLERS).flatMap((sampler) =>
    (schema ? ['one-point'] : CROSSOVERS.filter((kind) => kind !== 'sbx')).map((kind) => ({
      selection: { strategy, sampler },
      crossover: { kind, rate: 0.8 },
    })),
  ),
);

describe.each(SCHEMES)('a %s digest', (scheme) => {
  test.each(REPLACEMENTS)(
    'under %s replacement does not depend on how births are split into proposals',
    (replacement) => {
      for (const combination of combinations) {
        const plan = planOf({
          ...{ problem: { kind: 'nkq', n: 40, k: 2, q: 2 }, population: 11, seed: 5 },
          ...{ scheme, replacement, batch: 4, elites: 1, ...combination },
          changes: [{ at: 60, set: { 'mutation.perBit': 0.1, 'selection.threshold': 0.8 } }],
          stop: { evaluations: 130 },
        });
        const digests = [[1000], [1], [3, 1, 7]].map((sizes) => digestOf(plan, sizes));
        expect({ ...combination, digests }).toMatchObject({ digests: Array(3).fill(digests[0]) });
      }
    },
  );

  test('does not depend on them where heavy mutation ends blocks and proposals early', () => {
    const plan = planOf({
      ...{ problem: { kind: 'onemax', n: 50_000 }, population: 30, seed: 5, scheme, batch: 20 },
      ...{ mutation: { perBit: 0.5 }, stop: { evaluations: 70 } },
    });
    expect(digestOf(plan, [1])).toBe(digestOf(plan, [1000]));
  });
});

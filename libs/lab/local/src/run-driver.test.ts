import { type Population, RunFailure } from '@isoline/core';
import { Recorder } from '@isoline/history';
import { Engine } from '@isoline/loop';
import { landscapeOf, localDriverOf, populationOf } from '@isoline/replay';
import { type Answer, RunDriver, type Sources, TimeSlice } from '@isoline/runtime';
import { strategies } from '@isoline/selection';
import { planOf } from '@isoline/spec';
import { until } from '@isoline/testing';

const SPEC = {
  problem: { kind: 'nkp', n: 40, k: 4, p: 0.9, seed: 1 },
  population: 12,
  selection: { strategy: 'extrema', threshold: 0.9 },
  stop: { evaluations: 300 },
  seed: 1,
};
const NO_DATA = new Uint8Array();
const LANDSCAPE = landscapeOf(planOf(SPEC).setup.problem, NO_DATA);

function start(spec: object) {
  const plan = planOf(spec);
  const population = populationOf(plan.setup);
  const recorder = new Recorder(population, true);
  const engine = new Engine(population, plan, recorder);
  return { plan, engine, recorder, secondsLeft: Infinity, spend() {} };
}

function tightDigest(spec: object): Uint8Array {
  const { plan, engine, recorder } = start(spec);
  localDriverOf(engine, plan.setup, NO_DATA).advance(Infinity);
  return recorder.digest();
}

/** Stands for the services: it takes the calls of many runs, and answers them when it is told to. */
class Exchange {
  readonly calls: { kind: string; isWanted: () => boolean; answer: () => void }[] = [];
  readonly recorded: string[] = [];

  sources(maxCandidates = Infinity): Sources {
    return {
      maxCandidates,
      weigh: ({ strategy }, population, isWanted) =>
        this.call('weigh', strategies.get(strategy)!.weigh(population).slice(), isWanted),
      evaluate: (population, isWanted) => this.call('evaluate', fitnessOf(population), isWanted),
    };
  }

  /** Answers in batches, the latest call first, until the runs have ended. Gives the largest batch. */
  async serve(runs: Promise<unknown>): Promise<number> {
    let [isDone, largest] = [false, 0];
    const done = runs.finally(() => (isDone = true));
    for (let round = 0; !isDone; round++) {
      await new Promise(setImmediate);
      // Now and then the oldest call is kept waiting.
      const batch = this.calls.splice(round % 3 === 0 ? 1 : 0).reverse();
      largest = Math.max(largest, batch.length);
      for (const { answer } of batch) answer();
    }
    await done;
    return largest;
  }

  private call(kind: string, values: Float64Array, isWanted: () => boolean): Promise<Answer> {
    const onUse = () => void this.recorded.push(kind);
    return new Promise((resolve) =>
      this.calls.push({ kind, isWanted, answer: () => resolve({ values, onUse }) }),
    );
  }
}

/** From copies of the genomes, as a service has them. */
function fitnessOf({ offspring, childRows, genomes }: Population): Float64Array {
  const own = populationOf(planOf(SPEC).setup).genomes;
  return Float64Array.from(childRows.subarray(offspring.from, offspring.to), (row) => {
    own.fromBytes(0, genomes.toBytes(row));
    return LANDSCAPE.evaluate(own, 0);
  });
}

async function work(driver: RunDriver): Promise<void> {
  const slice = new TimeSlice(2);
  await driver.work(slice).finally(() => slice.close());
}

async function finish(run: { engine: Engine }, driver: RunDriver): Promise<void> {
  while (!run.engine.stopReason) await work(driver);
}

test('runs whose answers come late and in shared batches have the digests of the tight loop', async () => {
  const specs = [
    {},
    { seed: 2, batch: 5 },
    { scheme: 'generational', elites: 1 },
    { scheme: 'paired', changes: [{ at: 100, set: { 'selection.strategy': 'rank' } }] },
    { scheme: 'generational', stop: { target: 0.15, evaluations: 3000 } },
    { scheme: 'generational', stop: { stagnation: 40 } },
  ].map((keys) => ({ ...SPEC, ...keys }));
  const exchange = new Exchange();
  const runs = specs.map(start);
  const largestBatch = await exchange.serve(
    Promise.all(
      runs.map((run, at) => finish(run, new RunDriver(run, exchange.sources(at % 2 ? 5 : 99)))),
    ),
  );
  expect(largestBatch).toBeGreaterThan(1);
  expect(runs.map(({ recorder }) => recorder.digest())).toEqual(specs.map(tightDigest));
});

describe.each(['steady-state', 'generational', 'paired'])('in a %s run', (scheme) => {
  test.each(['weigh', 'evaluate'])('a swap voids the %s that is under way', async (kind) => {
    const spec = { ...SPEC, scheme };
    const [run, exchange] = [start(spec), new Exchange()];
    const { population } = run.engine;
    const driver = new RunDriver(run, exchange.sources(5));
    const nextCall = () => until(async () => (await work(driver), exchange.calls.shift()));
    let call = await nextCall();
    while (call.kind !== kind || population.evaluations < 17) {
      call.answer();
      call = await nextCall();
    }

    const set = { 'selection.strategy': 'rank', 'mutation.perBit': 0.3 };
    const planned = { ...spec, changes: [{ at: population.evaluations, set }] };
    expect(call.isWanted()).toBe(true);
    run.engine.setSchedule(planOf(planned));
    expect(call.isWanted()).toBe(false);
    exchange.recorded.length = 0;
    call.answer();
    const fresh = await nextCall();
    expect(exchange.recorded).toEqual([]);

    fresh.answer();
    await exchange.serve(finish(run, driver));
    expect(run.recorder.digest()).toEqual(tightDigest(planned));
  });
});

test("a built-in strategy does not take over from a run's service of the same name", async () => {
  const run = start({ ...SPEC, selection: { strategy: 'novelty' } });
  // As a release without that strategy stored it.
  delete run.plan.phases[0].settings.selection.params;
  await expect(finish(run, new RunDriver(run, new Exchange().sources()))).rejects.toThrow(
    /service called novelty.*Register the service under another/,
  );
});

describe('a source', () => {
  function driveWith(own: Partial<Sources>): Promise<void> {
    const run = start(SPEC);
    const sources: Sources = {
      maxCandidates: Infinity,
      weigh: async (_, { size }) => ({ values: new Float64Array(size) }),
      evaluate: async (population) => ({ values: fitnessOf(population) }),
      ...own,
    };
    return finish(run, new RunDriver(run, sources));
  }

  test.each([
    [new Float64Array(11), /strategy extrema.*11 weights where 12/],
    [new Float64Array(12).fill(NaN), /strategy extrema.*NaN/],
    [new Float64Array(12).fill(-1), /strategy extrema.*negative.*rank/],
  ])('of weights that cannot be used fails the run (%#)', async (values, message) => {
    await expect(driveWith({ weigh: async () => ({ values }) })).rejects.toThrow(message);
  });

  test('of too little fitness fails the run', async () => {
    const evaluate = async () => ({ values: new Float64Array() });
    await expect(driveWith({ evaluate })).rejects.toThrow(RunFailure);
  });

  test('is wanted from the moment it is called', async () => {
    const answers = new Set<boolean>();
    await driveWith({
      async evaluate(population, isWanted) {
        answers.add(isWanted());
        return { values: fitnessOf(population) };
      },
    });
    expect(answers).toEqual(new Set([true]));
  });
});

import { setImmediate } from 'node:timers/promises';
import { InputError } from '@isoline/core';
import type { Evaluation, Member, Summary } from '@isoline/lab';
import { csvOf, evaluationsCsv, iohOf, runReport, sweepReport } from '@isoline/report';
import { amend, assign, type Assignments } from '@isoline/spec';
import { collect, stopped } from '@isoline/testing';
import fc from 'fast-check';
import { asyncIslandsSpec, BUDGET, change, FUNCTIONS, randomSpec } from './testing/random-specs';
import { sameThreadLab } from './testing/same-thread-lab';

let calls = 0;
/** Their calls overtake each other. */
const functions = Object.fromEntries(
  Object.entries(FUNCTIONS).map(([name, evaluate]) => [
    name,
    async (candidate) => {
      for (let turn = (calls++ * 7) % 5; turn > 0; turn--) await setImmediate();
      return evaluate(candidate);
    },
  ]),
);
const workers = 3;
const [lab, elsewhere] = [sameThreadLab(2, { functions, workers }), sameThreadLab(1)];
afterAll(() => lab.close());

/** Gives nothing where the lab refuses. */
const unlessRefused = <Value>(answer: Promise<Value>): Promise<Value | undefined> =>
  answer.catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));

/** A run that was accepted must finish, and verify. */
async function finished(started: Summary | Promise<Summary>): Promise<Summary> {
  const summary = await stopped(lab, Promise.resolve(started));
  expect(summary).toMatchObject({ status: 'finished', message: null });
  expect(await lab.verify(summary.id)).toMatchObject({ firstDifference: null, ok: true });
  return summary;
}

const scoresOf = ({ genome, variables, fitness, objectives }: Evaluation | Member) => ({
  point: genome ?? variables,
  score: objectives ?? fitness ?? null,
});
const pastOf = async ({ id }: Summary, at?: number) =>
  (await collect(lab.evaluations(id))).slice(0, at).map(scoresOf);

/** Its answers arrive in another order each time, so only its recorded past can be compared. */
const isAsync = (spec: unknown): boolean => JSON.stringify(spec).includes('async":true');

/** Its start points, if any are wanted, are the first points of another run on its problem. */
async function submit(spec: object, startPoints: number): Promise<Summary> {
  if (startPoints === 0) return lab.submit(spec);
  const { problem, helix } = spec as Assignments;
  const stop = { evaluations: startPoints };
  const { id } = await stopped(lab, lab.submit({ problem, helix, seed: 1, stop }));
  const start = (await collect(lab.evaluations(id))).map((own) => own.variables ?? own.genome);
  return lab.submit({ ...spec, start });
}

async function checkReading(run: Summary, at: number): Promise<void> {
  const { id } = run;
  const past = await pastOf(run);
  expect(past).toHaveLength(run.evaluations);
  const { population } = await lab.replay(id, { at });
  for (const member of population) {
    expect(member.bornAt).toBeLessThanOrEqual(at);
    expect(scoresOf(member)).toEqual(past[member.bornAt - 1]);
  }
  // The importance of variables in a report costs more than all the rest.
  if (at % 8 === 0 || typeof past[0].point === 'string') await runReport(lab, run);
  await collect(evaluationsCsv(lab, id));
  await collect(csvOf(lab, id, 'improvements'));
  await unlessRefused(collect(iohOf(lab, id)));
  await unlessRefused(lab.lineage(id));
  await unlessRefused(lab.plateaus(id));

  const imported = await elsewhere.importBundle(lab.exportBundle(id));
  expect(imported.digest).toBe(run.digest);
  expect(await elsewhere.replay(imported.id, { at })).toEqual(await lab.replay(id, { at }));
}

async function checkGoingOn(run: Summary, spec: object, at: number): Promise<void> {
  const fork = await finished(lab.fork(run.id, { at }));
  expect(await pastOf(fork, at)).toEqual(await pastOf(run, at));

  const short = await finished(lab.submit(assign(spec, { 'stop.evaluations': at })));
  const past = await pastOf(short);
  const going = short.stopReason === 'evaluations' && at < run.evaluations;
  const resumed = going && (await finished(lab.resume(short.id, { 'stop.evaluations': BUDGET })));
  if (resumed) expect(await pastOf(resumed, at)).toEqual(past);
  if (isAsync(spec)) return;
  expect({ fork: fork.digest, resumed: (resumed || run).digest }).toEqual({
    fork: run.digest,
    resumed: run.digest,
  });
}

async function checkSwap(run: Summary, spec: object, at: number, set: Assignments): Promise<void> {
  const amended = amend(spec as never, at, set);
  const forking = await unlessRefused(lab.fork(run.id, { at }, set));
  if (!forking) return;
  const fork = await finished(forking);
  if (isAsync(amended)) return;
  const planned = await finished(lab.submit(amended));
  expect({ fork: fork.digest }).toEqual({ fork: planned.digest });

  const short = await stopped(lab, lab.submit(assign(spec, { 'stop.evaluations': at })));
  if (planned.evaluations <= at) return;
  const swapped = await finished(lab.resume(short.id, { ...set, 'stop.evaluations': BUDGET }));
  expect({ swapped: swapped.digest }).toEqual({ swapped: planned.digest });
}

async function checkSweep(starting: Promise<Summary>): Promise<void> {
  const started = await unlessRefused(starting);
  if (!started) return;
  const sweep = await stopped(lab, Promise.resolve(started));
  expect(sweep).toMatchObject({ status: 'finished', message: null, runs: { failed: 0 } });
  expect(await lab.verify(`${sweep.id}.1`)).toMatchObject({ firstDifference: null, ok: true });
  await sweepReport(lab, sweep);
}

const scenarioOf = (given: typeof randomSpec) =>
  fc.record({
    given,
    startPoints: fc.constantFrom(0, 0, 0, 1, 3),
    moment: fc.nat(BUDGET),
    set: change,
  });

async function isAccepted({ given, startPoints, moment, set }): Promise<boolean> {
  const started = await unlessRefused(submit(given, startPoints));
  if (!started) return false;
  const run = await finished(started);
  const { spec } = await lab.story(run.id);
  // A run that stops before any evaluation has succeeded counts as failed.
  const first = (await pastOf(run)).findIndex(({ score }) => score !== null);
  const earliest = first + (isAsync(spec) ? workers : 1);
  const at = Math.max(earliest, 1 + (moment % run.evaluations));
  await checkReading(run, at);
  await checkGoingOn(run, spec, at);
  await checkSwap(run, spec, at, set);
  await checkSweep(
    moment % 2 ? lab.sweep({ ...spec, sweep: { runs: 2 } }) : lab.replicate(run.id, { at }, set, 1),
  );
  return true;
}

test.each([
  ['features', randomSpec, 36],
  ['asynchronous islands with other features', asyncIslandsSpec, 8],
])(
  'any combination of %s is refused at once, or replays, forks, resumes, swaps, verifies and sweeps',
  async (_, specs, numRuns) => {
    let accepted = 0;
    const property = fc.asyncProperty(fc.noBias(scenarioOf(specs)), async (own) => {
      accepted += +(await isAccepted(own));
    });
    await fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
    expect(accepted).toBeGreaterThan(numRuns / 3);
  },
  600_000,
);

import { UnavailableError } from '@isoline/core';
import { BitCandidate, FunctionWorker } from '@isoline/external';
import { until } from '@isoline/testing';
import { candidatesToWire } from './evaluation-wire';
import { ServedEvaluator } from './served-evaluator';

let evaluator, begun;
beforeEach(() => {
  begun = [];
  const fitness = () => new Promise((resolve) => begun.push(resolve));
  evaluator = new ServedEvaluator(() => new FunctionWorker(fitness), 1);
});

function ask(key) {
  const caller = new AbortController();
  const answer = evaluator
    .answer({ ...candidatesToWire([BitCandidate.of('1')]), key }, caller.signal)
    .then(
      ({ values }) => values[0],
      (error) => error,
    );
  return { answer, leave: () => caller.abort() };
}

test('an evaluation whose caller has gone is handed to the next one with its key', async () => {
  ask('a').leave();
  expect(evaluator.keys).toEqual(['a']);
  const next = ask('a');
  (await until(() => begun[0]))(7);
  expect([await next.answer, begun.length, evaluator.keys]).toEqual([7, 1, []]);
});

test('so is an answer that came meanwhile, but only once', async () => {
  const first = ask('a');
  first.leave();
  (await until(() => begun[0]))(7);
  await first.answer;
  expect(evaluator.keys).toEqual(['a']);
  expect(await ask('a').answer).toBe(7);
  const third = ask('a');
  (await until(() => begun[1]))(8);
  expect(await third.answer).toBe(8);
});

test('what has not begun is dropped when its caller goes, or the evaluator stops', async () => {
  const [working, left, waiting] = ['a', 'b', ''].map(ask);
  left.leave();
  await left.answer;
  expect(evaluator.keys).toEqual(['a']);
  evaluator.dropWaiting();
  expect(await waiting.answer).toBeInstanceOf(UnavailableError);
  (await until(() => begun[0]))(7);
  expect([await working.answer, begun.length]).toEqual([7, 1]);
});

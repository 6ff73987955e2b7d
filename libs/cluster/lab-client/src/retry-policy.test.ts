import { InputError, UnavailableError } from '@isoline/core';
import { collect } from '@isoline/testing';
import { RetryPolicy } from './retry-policy';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const DOWN = new UnavailableError('It is down.');
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** The result or the error, and the seconds that it took on the fake clock. */
async function timed(promise) {
  const start = Date.now();
  const ended = promise.catch((error) => error).then((end) => [end, (Date.now() - start) / 1000]);
  await jest.runAllTimersAsync();
  return ended;
}

/** Each opening plays the next script, or the last again: it yields texts, sleeps for numbers and throws errors. */
const scripted = (...scripts) =>
  async function* () {
    for (const step of scripts.length > 1 ? scripts.shift() : scripts[0]) {
      if (step instanceof Error) throw step;
      if (typeof step === 'number') await sleep(step);
      else yield step;
    }
  };

test('a server gets five seconds until it has once answered, and then two minutes', async () => {
  const policy = new RetryPolicy();
  expect(await timed(policy.call(() => Promise.reject(DOWN)))).toEqual([DOWN, 5]);
  await policy.call(() => Promise.resolve());
  expect(await timed(policy.call(() => Promise.reject(DOWN)))).toEqual([DOWN, 120]);
});

test('a call that is cut after an hour is made again, but not for ever', async () => {
  const cut = (times) => (failures) =>
    sleep(3600).then(() => (failures < times ? Promise.reject(DOWN) : 'done'));
  expect(await timed(new RetryPolicy().call(cut(2)))).toEqual(['done', 3 * 3600]);
  expect(await timed(new RetryPolicy().call(cut(Infinity)))).toEqual([DOWN, 6 * 3600]);
});

test('the user is told of a long outage once, and of a short one not at all', async () => {
  const notices = [];
  const policy = new RetryPolicy((message) => notices.push(message));
  const failing = (times) => async (failures) => failures < times && Promise.reject(DOWN);
  await timed(policy.call(failing(3)));
  expect(notices).toEqual([]);
  await timed(policy.call(failing(20)));
  expect(notices).toEqual(['It is down. Trying again…']);
});

test.each([
  ['that is cut is opened again', [['a', DOWN], [DOWN], ['b']], ['a', 'b']],
  [
    'gets its time anew with each item',
    [[4, 'a', 4, DOWN], ['b', 4, DOWN], ['c']],
    ['a', 'b', 'c'],
  ],
  ['that was quiet for long is opened again', [[600, DOWN], [DOWN], ['a']], ['a']],
  ['that stays down fails', [['a', DOWN], [DOWN]], DOWN],
  ['that is refused fails', [[600, new InputError('no')], ['a']], new InputError('no')],
])('a stream %s', async (_, scripts, expected) => {
  const [result] = await timed(collect(new RetryPolicy().stream(scripted(...scripts))));
  expect(result).toEqual(expected);
});

test("closing ends a stream quietly, and the reader's own signal ends it with its reason", async () => {
  const [policy, reader] = [new RetryPolicy(), new AbortController()];
  const streams = [undefined, reader.signal].map((signal) =>
    collect(policy.stream(scripted(['a', DOWN], [DOWN]), signal)).catch((error) => error),
  );
  sleep(1).then(() => reader.abort(new Error('enough')));
  sleep(2).then(() => policy.close());
  expect(await timed(Promise.all(streams))).toEqual([[['a'], new Error('enough')], 2]);
});

test('a reader that leaves early ends the stream beneath', async () => {
  const beneath = scripted(['a', 'b'])();
  for await (const _ of new RetryPolicy().stream(() => beneath)) break;
  expect((await beneath.next()).done).toBe(true);
});

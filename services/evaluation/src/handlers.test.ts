import { readAnswers } from '@isoline/grpc';
import { collect } from '@isoline/testing';
import { callHandler, streamHandler } from './handlers';
import { LoadedLandscape } from './loaded-landscape';

const { signal } = new AbortController();

test('a stream declines genomes that throw and instances that are not loaded, and a call says why', async () => {
  // By a clock that stands still, no genome is slow.
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const ones = new LoadedLandscape({ kind: 'onemax', n: 8 }, new Uint8Array());
  const find = (key) => (key === 'ones' ? ones : undefined);
  const landscapes = { get: find, load: async (key) => find(key) };
  const request = {
    newInstances: ['ones', 'other'],
    instances: [0, 0, 1, 0],
    counts: [1, 3, 1, 2],
    sizes: [1, 1, 1, 2],
    genomes: Uint8Array.of(0b111, 0, 0, 0b1, 0b11),
    lengths: [],
    lengthCounts: [0, 0, 0, 0],
  };
  const [{ answers }] = await collect(
    streamHandler(landscapes, jest.fn()).evaluateSteps([request]),
  );
  clock.mockRestore();
  expect(readAnswers(answers).map((scores) => scores && [...scores])).toEqual([
    [3],
    undefined,
    undefined,
    [1, 2],
  ]);

  const evaluate = (instance, count) =>
    callHandler(landscapes, jest.fn()).evaluate(
      { candidates: [{ instance, genomes: { count, data: Uint8Array.of(0) } }] },
      { signal },
    );
  await expect(evaluate('ones', 3)).rejects.toThrow('not as many');
  expect((await evaluate('other', 1)).fitness[0].isInstanceUnknown).toBe(true);
});

test('slow genomes are not scored at once, and other work goes on between them', async () => {
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  const ones = new LoadedLandscape({ kind: 'onemax', n: 8 }, new Uint8Array());
  const packed = { count: 3, data: Uint8Array.of(1, 3, 7) };
  const other = jest.fn();
  setImmediate(other);
  expect([...(await ones.scoreInTurns(packed, signal))]).toEqual([1, 2, 3]);
  expect(other).toHaveBeenCalled();
  expect(ones.scoreAtOnce(packed)).toBeUndefined();
  clock.mockRestore();
});

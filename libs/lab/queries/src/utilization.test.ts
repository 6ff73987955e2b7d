import { utilizationOf } from './utilization';

const OWN = { kind: 'function', name: 'f', n: 8 };
const of = (busySeconds, idleSeconds, waitingSeconds, evaluations = 100) =>
  utilizationOf(OWN, { workerTime: { busySeconds, idleSeconds, waitingSeconds }, evaluations });

test('workers that mostly wait for each other are pointed to --async', () => {
  expect(of(20, 80, 75)).toEqual({
    utilization: 0.2,
    advice: expect.stringMatching(/75%.*--async/),
  });
});

test.each([
  ['are busy', of(90, 10, 9), 0.9],
  ['wait for the algorithm', of(20, 80, 0), 0.2],
  ['answer at once', of(20, 80, 75, 1_000_000), 0.2],
])('workers that %s get no advice', (_, found, utilization) => {
  expect(found).toEqual({ utilization, advice: null });
});

test('a built-in problem never waits, and what was not measured is null', () => {
  expect(utilizationOf({ kind: 'onemax', n: 8 }, {}).utilization).toBe(1);
  expect(utilizationOf(OWN, {}).utilization).toBeNull();
});

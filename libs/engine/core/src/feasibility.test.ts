import fc from 'fast-check';
import { orderFeasibleFirst } from './feasibility';
import { FAILED } from './offspring';
import { type Score, scoreOf } from './score';

const scores = fc.array(
  fc
    .tuple(
      fc.constantFrom(FAILED, -1e300, -1e17, -2, 0, 0.5, 3, 1e17, 1e300),
      fc.array(fc.constantFrom(-1, 0, 5e-324, 1, 2, 1e308), { minLength: 2, maxLength: 2 }),
    )
    .map(([merit, constraints]) => scoreOf(merit, Float64Array.from(constraints))),
  { minLength: 1, maxLength: 8 },
);

function orderOf(members: readonly Score[]): number[] {
  const order = new Float64Array(members.length);
  orderFeasibleFirst(
    Float64Array.from(members, ({ merit }) => merit),
    Float64Array.from(members, ({ violation }) => violation),
    order,
  );
  return [...order];
}

test("the order follows Deb's rules, with failures last, and the feasible keep their merit", () => {
  const beats = (one: Score, other: Score) =>
    one.violation === 0 && other.violation === 0
      ? one.merit > other.merit
      : one.violation < other.violation;
  fc.assert(
    fc.property(scores, (members) => {
      const order = orderOf(members);
      expect(order.map((one) => order.map((other) => one > other))).toEqual(
        members.map((one) => members.map((other) => beats(one, other))),
      );
      members.forEach(({ merit, violation }, member) => {
        if (violation === 0 || merit === FAILED) expect(order[member]).toBe(merit);
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('where none is feasible the order is positive, and the least violation leads', () => {
  expect(orderOf([3, 1, 3, 2].map((own) => scoreOf(-own, Float64Array.of(own))))).toEqual([
    0.25, 0.75, 0.25, 0.5,
  ]);
});

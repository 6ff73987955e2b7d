import { givingWay } from './shares';

const runsOf = (sweep, count) =>
  Array.from({ length: count }, (_, run) => ({ id: `${sweep}.${run + 1}` }));

test('a lone run takes the place of the newest run of the largest sweep, and never of a lone run', () => {
  expect(givingWay('new', [...runsOf('a', 1), ...runsOf('b', 2), { id: 'c' }])).toEqual({
    id: 'b.2',
  });
  expect(givingWay('new', [{ id: 'c' }])).toBeUndefined();
});

test.each([2, 7, 256])('two sweeps come to equal shares of %i places, and stay there', (places) => {
  let held = runsOf('a', places);
  for (let next = 1, other; (other = givingWay(`b.${next}`, held)); next++)
    held = [...held.filter((run) => run !== other), { id: `b.${next}` }];
  expect(held.filter(({ id }) => id.startsWith('b'))).toHaveLength(Math.floor(places / 2));
  expect(givingWay('a.999', held)).toBeUndefined();
});

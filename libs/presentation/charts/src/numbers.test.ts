import fc from 'fast-check';
import { formatAmong, formatOfFitness, rounded } from './numbers';

test.each([
  [1234.5, '1,234.5'],
  [1.00003, '1.00003'],
  [0.99999, '0.99999'],
  [1.2e-25, '1.2e-25'],
  [0.123456, '0.1235'],
  [1234567, '1,234,567'],
  [0.1 * 3 * 10, '3'],
  [-Infinity, '-∞'],
  [NaN, '–'],
])('a fitness of %d reads %s', (value, text) => {
  expect(formatOfFitness([value])(value)).toBe(text);
});

test('only the values that are close get more digits', () => {
  const values = [1000.11, 1000.14, 2000.7];
  expect(values.map(formatAmong(values))).toEqual(['1,000.11', '1,000.14', rounded(2000.7)]);
});

test('values that differ never read the same, and keep their order', () => {
  const steps = fc.uniqueArray(fc.integer({ min: -2000, max: 2000 }), { maxLength: 20 });
  fc.assert(
    fc.property(steps, fc.integer({ min: -30, max: 30 }), fc.nat(9), (own, exponent, depth) => {
      const values = own
        .toSorted((one, other) => one - other)
        .map((step) => (1 + step / 10 ** depth) * 10 ** exponent);
      const read = values.map(formatAmong(values)).map((text) => Number(text.replaceAll(',', '')));
      expect(read.filter((value, index) => value <= read[index - 1])).toEqual([]);
    }),
    { seed: 1 },
  );
});

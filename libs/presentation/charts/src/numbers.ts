import { bisectLeft, bisectRight } from 'victory-vendor/d3-array';

const MIN_DIGITS = 4;
/** Beyond these, doubles differ by the order in which they were summed. */
const MAX_DIGITS = 14;
/** Outside these sizes a number is written with an exponent. */
const [MIN_PLAIN, MAX_PLAIN] = [1e-9, 1e15];

export const isPlain = (size: number): boolean =>
  size === 0 || (size >= MIN_PLAIN && size < MAX_PLAIN);

/** By their count of significant digits. Making one is slow. */
const formats: Intl.NumberFormat[] = [];

/** So many significant digits, or all those before the point. */
function withDigits(value: number, digits: number): string {
  if (Number.isNaN(value)) return '–';
  const size = Math.abs(value);
  if (size < Infinity && !isPlain(size))
    return value.toExponential(digits - 1).replace(/\.?0+e/, 'e');
  const shown = Math.max(digits, size.toFixed(0).length);
  formats[shown] ??= new Intl.NumberFormat('en', { maximumSignificantDigits: shown });
  return formats[shown].format(value + 0);
}

/** Four significant digits, or all those before the point. The very large and very small get an exponent. */
export const rounded = (value: number): string => withDigits(value, MIN_DIGITS);

/** Writes a number as `rounded` does, and with more digits where it would read as another of these. */
export function formatAmong(values: readonly number[]): (value: number) => string {
  const cut = (value: number): number => Number(value.toPrecision(MAX_DIGITS));
  const sorted = Float64Array.from(values.filter(Number.isFinite), cut).sort();
  return (value) => {
    const neighbours = [bisectLeft(sorted, cut(value)) - 1, bisectRight(sorted, cut(value))]
      .filter((index) => index in sorted)
      .map((index) => sorted[index]);
    for (let digits = MIN_DIGITS; ; digits++) {
      const text = withDigits(value, digits);
      if (digits === MAX_DIGITS || neighbours.every((other) => withDigits(other, digits) !== text))
        return text;
    }
  };
}

/** A fitness must not read as a whole number either, since that is often the optimum. */
export const formatOfFitness = (values: readonly number[]): ((value: number) => string) =>
  formatAmong([...values, ...values.map(Math.round)]);

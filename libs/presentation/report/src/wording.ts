import { formatAmong, rounded } from '@isoline/charts';
import { type Anova, type Estimate, labelOf } from '@isoline/statistics';

export { rounded };

export const percent = (share: number): string =>
  Number.isNaN(share) ? '–' : `${Number((100 * share).toFixed(1))}%`;

export const pValue = (p: number): string => (p < 0.0001 ? '< 0.0001' : p.toPrecision(2));

export const valuesIn = ({ value, low, high }: Estimate): number[] => [value, low, high];

export const withInterval = (
  { value, low, high }: Estimate,
  format = formatAmong([value, low, high]),
): string =>
  Number.isFinite(low) && low < high
    ? `${format(value)} [${format(low)}, ${format(high)}]`
    : format(value);

export const describeAnova = ({ f, df, p, partialEtaSquared }: Anova): string =>
  `F(${df.join(', ')}) = ${rounded(f)}, p ${pValue(p).replace(/^\d/, '= $&')}, partial η² = ${partialEtaSquared.toFixed(3)}`;

export const describeSettings = (settings: object): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name} = ${labelOf(value)}`)
    .join(', ');

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…`.toWellFormed() : text;

/** The record of how a table was read is for reading it again, and not for people. */
export const withoutReading = (problem: object): object =>
  Object.fromEntries(Object.entries(problem).filter(([key]) => key !== 'reading'));

/** A problem's keys on one line, with its variables counted. */
export function describeProblem(problem: object): string {
  const { variables } = problem as { variables?: object };
  const count = variables && { variables: Object.keys(variables).length };
  return describeSettings({ ...withoutReading(problem), ...count });
}

import { type Assignments, parseAssignment } from '@isoline/spec';
import { InvalidArgumentError, Option } from 'commander';

export const wholeFrom =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`,
    );
  };

export interface SetOption {
  readonly set?: Assignments;
}

export const setOption = (what: string): Option =>
  new Option('--set <path=value>', `${what}; may repeat`).argParser(
    (text, set: Assignments = {}) => {
      const [path, value] = parseAssignment(text);
      // Assignments apply in order, so a repeated path moves to the end.
      const { [path]: _, ...others } = set;
      return { ...others, [path]: value };
    },
  );

export const detachOption = (): Option =>
  new Option('--detach', 'return at once, and leave the run going in the background');

export const atOption = (least: number): Option =>
  new Option('--at <n>', 'after so many evaluations (default: the latest)')
    .argParser(wholeFrom(least))
    .conflicts('generation');

export const generationOption = (): Option =>
  new Option(
    '--generation <g>',
    'at the end of this generation; 0 is the first population',
  ).argParser(wholeFrom(0));

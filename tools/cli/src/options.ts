import type { StartOptions } from '@isoline/lab';
import { type Assignments, parseAssignment } from '@isoline/spec';
import { type Command, InvalidArgumentError, Option } from 'commander';

export const wholeFrom =
  (min: number, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isSafeInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ''}.`,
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

/** The values are a YAML list without its brackets, so that a value can itself be a map. */
export const varyOption = (): Option =>
  new Option('--vary <path=a,b>', 'the values that a setting takes; may repeat').argParser(
    (text, vary: Assignments = {}) => {
      const [path, values] = parseList(text);
      if (Object.hasOwn(vary, path))
        throw new InvalidArgumentError(`Give all values of ${path} in one --vary.`);
      return { ...vary, [path]: values };
    },
  );

function parseList(text: string): [string, unknown] {
  try {
    return parseAssignment(`${text.replace('=', '=[')}]`);
  } catch {
    throw new InvalidArgumentError('Write a path and its values, such as population=10,100.');
  }
}

export const objectivesOption = (): Option =>
  new Option(
    '--objectives <name:min,name:max>',
    'several objectives, in the order of the answers',
  ).argParser((text) => {
    const entries = text.split(',').map((entry) => {
      const [, name, direction] = /^(.+):\s*(min|max)(?:imi[sz]e)?$/.exec(entry.trim()) ?? [];
      if (!name)
        throw new InvalidArgumentError('Give each a name and min or max, as in cost:min,mass:max.');
      return [name.trim(), `${direction}imize`];
    });
    if (new Set(entries.map(([name]) => name)).size < entries.length)
      throw new InvalidArgumentError('Give each objective a name of its own.');
    return Object.fromEntries(entries) as object;
  });

export const referenceOption = (usual: string): Option =>
  new Option(
    '--reference <a,b>',
    `the hypervolume's reference point: the worst value of interest for each objective (default: ${usual})`,
  ).argParser((text) => {
    const values = text.split(',').map((value) => (value.trim() === '' ? NaN : Number(value)));
    if (values.every(Number.isFinite)) return values;
    throw new InvalidArgumentError('Give a number for each objective, as in 10,100.');
  });

export interface LabelOptions {
  readonly name?: string;
  readonly tag?: string[];
}

export const tagOption = (flags: string, what: string): Option =>
  new Option(flags, `${what}; may repeat`).argParser((tag, tags: string[] = []) => [...tags, tag]);

export const withLabelOptions = (command: Command): Command =>
  command
    .option('--name <name>', 'a name that can stand for its id')
    .addOption(tagOption('--tag <tag>', 'a tag to find it by'));

export const labelsIn = ({ name, tag }: LabelOptions): StartOptions => ({ name, tags: tag });

export const runsOption = (): Option =>
  new Option('--runs <r>', 'runs in each cell').argParser(wholeFrom(1));

export const workersOption = (): Option =>
  new Option(
    '--workers <w>',
    'threads for a sweep (default: one a core), or processes of your own evaluator for a run (default: 1)',
  ).argParser(wholeFrom(1, 1024));

export const trustOption = (): Option =>
  new Option(
    '--trust',
    'run a script or module that has changed, or that an imported bundle names',
  );

export const detachOption = (): Option =>
  new Option('--detach', 'return at once, and leave the run going in the background');

export const atOption = (min: number): Option =>
  new Option('--at <n>', 'after so many evaluations (default: the latest)')
    .argParser(wholeFrom(min))
    .conflicts('generation');

export const generationOption = (): Option =>
  new Option(
    '--generation <g>',
    'at the end of this generation; 0 is the first population',
  ).argParser(wholeFrom(0));

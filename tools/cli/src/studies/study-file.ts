import { InputError } from '@isoline/core';
import type { Lab, StartOptions, Summary } from '@isoline/lab';
import { type Assignments, isMap, specsIn, type SpecSource } from '@isoline/spec';
import { readFiles, readSpec } from '../read-files';

export interface StudyOptions {
  readonly set?: Assignments;
  readonly vary?: Readonly<Record<string, unknown[]>>;
  readonly runs?: number;
}

/** A spec or a study, with the flags on top. */
export async function readStudy(file: string, options: StudyOptions): Promise<SpecSource> {
  const { set = {}, vary, runs } = options;
  const source = await readSpec(file, set);
  const { sweep } = isMap(source.value) ? source.value : {};
  const own = isMap(sweep) && isMap(sweep.vary) ? sweep.vary : {};
  const flagged = Object.entries(vary ?? {}).map(([name, values]): [string, unknown] => [
    name,
    isMap(own[name]) ? pick(name, own[name], values) : values,
  ]);
  const all = { ...own, ...Object.fromEntries(flagged) };
  const clash = Object.keys(set).find((path) => Object.hasOwn(all, path));
  if (clash !== undefined) {
    throw new InputError(
      `--set ${clash} would have no effect, since the sweep varies it. Give its values with --vary.`,
    );
  }
  if (vary) source.override('--vary', 'sweep.vary', all);
  if (runs !== undefined) source.override('--runs', 'sweep.runs', runs);
  return source;
}

/** For a named factor, the flag chooses among its labels. */
function pick(name: string, levels: Record<string, unknown>, labels: unknown[]): object {
  const entries = labels.map(String).map((label): [string, unknown] => {
    if (Object.hasOwn(levels, label)) return [label, levels[label]];
    throw new InputError(
      `--vary  ${name} has no level ${label}. It has ${Object.keys(levels).join(', ')}.`,
    );
  });
  return Object.fromEntries(entries);
}

export const startStudy = (
  lab: Lab,
  file: string,
  source: SpecSource,
  options?: StartOptions,
): Promise<Summary> =>
  source.locating(async (study) =>
    lab.sweep(study, await readFiles(file, specsIn(study)), options),
  );

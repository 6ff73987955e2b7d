import type { Summary } from '@isoline/lab';
import type { LandscapeReading } from '@isoline/landscapes';
import { assignments, count } from './text';

export function describeProblem(problem: Summary['problem']): string {
  if (!problem) return '';
  const {
    kind,
    seed: _seed,
    sha256: _hash,
    folder: _folder,
    encoding,
    command,
    variables,
    objectives,
    reading,
    ...keys
  } = problem as Record<string, unknown>;
  const measured = kind === 'table' ? (reading as LandscapeReading | undefined) : undefined;
  const words = [
    kind,
    ...((command as unknown[] | undefined) ?? []),
    variables && `(${countVariables(variables)}${encoding === 'gray' ? ', in bits' : ''})`,
    objectives && `objectives=${describeObjectives(objectives as number | Record<string, string>)}`,
    assignments({ ...keys, ...(measured && columnsUsed(measured)) }),
    measured && `(${remarksOn(measured).join('; ')})`,
  ];
  return words.filter(Boolean).join(' ');
}

function countVariables(variables: object): string {
  const { length } = Object.keys(variables);
  return `${length} variable${length === 1 ? '' : 's'}`;
}

/** A test problem gives only their count. */
const describeObjectives = (objectives: number | Record<string, string>): string =>
  typeof objectives === 'number'
    ? String(objectives)
    : Object.entries(objectives)
        .map(([name, direction]) => `${name}:${direction.slice(0, 3)}`)
        .join();

function columnsUsed({ columns }: LandscapeReading): Record<'genotype' | 'fitness', string> {
  const [genotype, fitness] = [columns.genotype, columns.fitness].map((used) =>
    used.map(({ column, name }) => name?.replace(/\s+/g, ' ') ?? `column:${column}`).join(','),
  );
  return { genotype, fitness };
}

function remarksOn({ replicates, format, headerRow, firstRow }: LandscapeReading): string[] {
  const { genotypes, measurements } = replicates;
  const averaged = `${count(measurements)} replicates of ${count(genotypes)} genotype${genotypes === 1 ? '' : 's'} averaged`;
  const top = headerRow ?? firstRow;
  return [
    genotypes === 0 ? 'no replicates' : averaged,
    ...(top > 1 && format !== 'arff' ? [`rows above row ${top} skipped`] : []),
  ];
}

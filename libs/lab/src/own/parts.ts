import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, RunFailure } from '@isoline/core';
import {
  CommandWorker,
  type FitnessFunction,
  FunctionWorker,
  type Worker,
} from '@isoline/evaluators';
import type { Problem } from '@isoline/landscapes';
import type { Settings } from '@isoline/search';
import { isModule } from '@isoline/spec';

const SCRIPT = /\.(py|[cm]?js|ts|sh|bash|r|jl|m|rb|pl|lua|php|jar|awk)$/i;

/** A piece of a user's code that a run calls. */
export interface Part {
  readonly role: 'strategy' | 'evaluator';
  readonly name: string;
  readonly version: string;
}

export type Functions = Readonly<Record<string, FitnessFunction>>;
type OnDisk = Extract<Problem, { kind: 'command' | 'module' }>;

/** A run from another machine finds its scripts from the working folder. */
const folderOf = ({ folder }: OnDisk): string =>
  folder && existsSync(folder) ? folder : process.cwd();

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The words of a command that name scripts or, if none does, its program. Other files that it names may be its output. */
export function scriptsOf(problem: OnDisk): string[] {
  const pathOf = (word: string): string => resolve(folderOf(problem), word);
  if (problem.kind === 'module') return [pathOf(problem.file)];
  const words = problem.command.map(String);
  const scripts = words
    .filter((word) => SCRIPT.test(word))
    .map(pathOf)
    .filter(isFile);
  return scripts.length > 0 || !words[0].includes('/') ? scripts : [pathOf(words[0])];
}

export const versionOf = (paths: readonly string[]): string =>
  paths
    .map((path) =>
      isFile(path) ? createHash('sha256').update(readFileSync(path)).digest('hex') : 'missing',
    )
    .join(' ');

export function evaluatorPartOf(problem: Problem): Part | undefined {
  if (problem.kind !== 'command' && problem.kind !== 'module') return undefined;
  return {
    role: 'evaluator',
    name: problem.kind === 'module' ? problem.file : problem.command.join(' '),
    version: versionOf(scriptsOf(problem)),
  };
}

/** What this machine would run for a problem under these settings, as it is now. */
export function partsOf(problem: Problem, settings: readonly Settings[]): Part[] {
  const modules = [...new Set(settings.map(({ selection }) => selection.strategy))].filter(
    isModule,
  );
  const evaluator = evaluatorPartOf(problem);
  return [
    ...(evaluator ? [evaluator] : []),
    ...modules.map((name): Part => ({ role: 'strategy', name, version: versionOf([name]) })),
  ];
}

export function workerOf(problem: Problem, functions: Functions = {}): Worker {
  if (problem.kind === 'command')
    return new CommandWorker(problem.command.map(String), folderOf(problem));
  // The build puts the host beside this file's bundle.
  if (problem.kind === 'module')
    return new CommandWorker(
      [
        process.execPath,
        fileURLToPath(new URL('module-host.js', import.meta.url)),
        ...scriptsOf(problem),
      ],
      folderOf(problem),
    );
  if (problem.kind === 'function' && Object.hasOwn(functions, problem.name))
    return new FunctionWorker(functions[problem.name]);
  throw new RunFailure(`The ${problem.kind} that evaluates this run is not here.`);
}

/** What a history knows of the code that it has called. */
export interface Acquaintance {
  readonly isImported: boolean;
  versionOf(role: string, name: string): string | undefined;
  consult(role: Part['role'], name: string, version: string): void;
}

/** Code that has changed, or that came with a bundle, runs only on the user's word. That word is recorded. */
export function admit(job: Acquaintance, parts: readonly Part[], isTrusted: boolean): void {
  for (const { role, name, version } of parts) {
    const known = job.versionOf(role, name);
    if (!isTrusted && known === undefined && job.isImported)
      throw new InputError(
        `This came from a bundle, and going on would run ${JSON.stringify(name)} on this machine. If you trust that, give --trust.`,
      );
    if (!isTrusted && known !== undefined && known !== version)
      throw new InputError(
        `The ${role} ${JSON.stringify(name)} has changed since it was last used here. To go on with it as it is now, give --trust.`,
      );
  }
  for (const { role, name, version } of parts) job.consult(role, name, version);
}

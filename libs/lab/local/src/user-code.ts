import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { selectionsIn } from '@isoline/algorithms';
import { InputError, RunFailure } from '@isoline/core';
import {
  CommandWorker,
  type FitnessFunction,
  FunctionWorker,
  OneShotWorker,
  type Worker,
} from '@isoline/external';
import { type Problem, wordsFor } from '@isoline/landscapes';
import type { Job, Role } from '@isoline/runtime';
import { isModule } from '@isoline/spec';

const SCRIPT = /\.(py|[cm]?js|ts|sh|bash|r|jl|m|rb|pl|lua|php|jar|awk)$/i;

/** A piece of a user's code that a run calls. */
interface Part {
  readonly role: Role;
  readonly name: string;
  readonly paths: readonly string[];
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

export const furtherFilesOf = (problem: OnDisk): string[] =>
  (problem.files ?? []).map((path) => resolve(folderOf(problem), path));

/** All the files of an evaluator that are hashed. */
const hashedFilesOf = (problem: OnDisk): string[] => [
  ...scriptsOf(problem),
  ...furtherFilesOf(problem),
];

export const versionOf = (paths: readonly string[]): string => paths.map(hashOf).join(' ');

/** A folder's covers its files at any depth, but for hidden ones and Python's caches. */
function hashOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isDirectory()) return 'missing';
  const hash = createHash('sha256');
  if (stats.isFile()) return hash.update(readFileSync(path)).digest('hex');
  const entries = readdirSync(path, { withFileTypes: true })
    .filter((entry) => !/^(\.|__pycache__$)/.test(entry.name))
    .filter((entry) => !entry.isSymbolicLink() || isFile(join(path, entry.name)));
  for (const name of entries.map(({ name }) => name).sort())
    hash.update(`${name}\0${hashOf(join(path, name))}`);
  return hash.digest('hex');
}

/** What this machine would run for a job, as it is now. */
function partsOf({ plannedWork }: Job): Part[] {
  const found = new Map<string, Part>();
  function add(role: Role, name: string, pathsOf: () => string[]): void {
    if (found.has(role + name)) return;
    const paths = pathsOf();
    found.set(role + name, { role, name, paths, version: versionOf(paths) });
  }
  for (const { problem, settings } of plannedWork) {
    if (problem.kind === 'command' || problem.kind === 'module')
      add('evaluator', problem.kind === 'module' ? problem.file : problem.command.join(' '), () =>
        hashedFilesOf(problem),
      );
    for (const { strategy } of settings.flatMap(selectionsIn))
      if (isModule(strategy)) add('strategy', strategy, () => [strategy]);
  }
  return [...found.values()];
}

export function workerOf(problem: Problem, functions: Functions = {}): Worker {
  if (problem.kind === 'command')
    return problem.each
      ? new OneShotWorker({
          wordsFor: (candidate, dir) => wordsFor(problem, candidate, dir),
          folder: folderOf(problem),
          result: problem.result,
        })
      : new CommandWorker(problem.command.map(String), folderOf(problem), problem.ids);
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

/** Code that has changed, or that came with a bundle, runs only on the user's word. That word is recorded. */
export function authorize(job: Job, isTrusted: boolean): void {
  const parts = partsOf(job);
  for (const part of parts) {
    const { role, name, version } = part;
    const known = job.versionOf(role, name);
    if (!isTrusted && known === undefined && job.state.isImported)
      throw new InputError(
        `This came from a bundle, and going on would run ${JSON.stringify(name)} on this machine. If you trust that, give --trust.`,
      );
    if (!isTrusted && known !== undefined && known !== version)
      throw new InputError(changeOf(part, known));
  }
  for (const { role, name, version } of parts) job.consult(role, name, version);
}

function changeOf({ role, name, paths, version }: Part, known: string): string {
  const [now, before] = [version.split(' '), known.split(' ')];
  const changed = paths
    .filter((_, index) => now[index] !== before[index])
    .map((path) => basename(path));
  const where = changed.length > 0 ? `, in ${changed.join(', ')}` : '';
  const advice =
    role === 'evaluator'
      ? 'If it still gives the same answers, as after an edit to a comment, give --trust to go on. If it gives other answers, start a new run; optimize --start-from begins with the best points of this one.'
      : 'To go on with it as it is now, give --trust.';
  return `The ${role} ${JSON.stringify(name)} has changed since it was last used here${where}. ${advice}`;
}

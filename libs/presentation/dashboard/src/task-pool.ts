import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import { IsolineError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { HTTPException } from 'hono/http-exception';
import pLimit from 'p-limit';
import { type HttpError, httpErrorOf } from './http-error';
import { type TaskArguments, type Result, type TaskName, tasks } from './tasks';

/** Of reads, and separately of writes. */
const CONCURRENCY = 3;

type TaskOutput = { readonly result: unknown } | { readonly error: HttpError };

/**
 * Runs each task in a child process. The embedded store is read synchronously, so a long task in
 * the server would block every page; and a process can be killed when its request is aborted.
 */
export class TaskPool {
  private readonly reads = pLimit(CONCURRENCY);
  private readonly writes = pLimit(CONCURRENCY);
  private readonly closing = new AbortController();

  /** @param nodeArguments Node's arguments for a process that calls `runTask` on the same lab. */
  constructor(private readonly nodeArguments: readonly string[]) {}

  read<Name extends TaskName>(
    signal: AbortSignal | undefined,
    name: Name,
    ...args: TaskArguments<Name>
  ): Promise<Result<Name>> {
    const aborted = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    return this.reads(() => this.spawnTask(name, args, aborted));
  }

  /** A write is never aborted, and never waits behind a read. */
  write<Name extends TaskName>(name: Name, ...args: TaskArguments<Name>): Promise<Result<Name>> {
    return this.writes(() => this.spawnTask(name, args));
  }

  close(): void {
    this.closing.abort();
  }

  private async spawnTask<Name extends TaskName>(
    name: Name,
    args: unknown[],
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    signal?.throwIfAborted();
    const child = spawn(process.execPath, this.nodeArguments, {
      signal,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    child.stdin.on('error', () => undefined).end(JSON.stringify([name, ...args]));
    const [stdout] = await Promise.all([text(child.stdout), once(child, 'close')]);
    if (child.exitCode !== 0)
      throw new IsolineError('The process that worked on this ended early. It may lack memory.');
    const output = JSON.parse(stdout) as TaskOutput;
    if ('result' in output) return output.result as Result<Name>;
    throw new HTTPException(output.error.status, output.error);
  }
}

/** These fold a whole history, and must not slow the runs. */
const LOW_PRIORITY: readonly TaskName[] = [
  'evaluations',
  'variables',
  'lineage',
  'rbf',
  'model',
  'report',
];

/** The child process's side: from its standard input to its standard output. */
export async function runTask(lab: Lab, input: string): Promise<string> {
  const [name, ...args] = JSON.parse(input) as [TaskName, ...unknown[]];
  if (LOW_PRIORITY.includes(name))
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const task = tasks[name] as (lab: Lab, ...args: unknown[]) => Promise<unknown>;
  // In JSON, an argument that was left out is null.
  const output: TaskOutput = await task(lab, ...args.map((argument) => argument ?? undefined)).then(
    (result) => ({ result }),
    (error) => ({ error: httpErrorOf(error) }),
  );
  return JSON.stringify(output);
}

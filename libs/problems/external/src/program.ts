import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { codeOf, messageOf, RunFailure } from '@isoline/core';
import { userEnvironment } from './environment';
import { spawnKilledWithParent } from './kill-with-parent';
import { MAX_LOG_LENGTH } from './results';
import { waitAtMost } from './wait';

const SPAWN_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such program',
  EACCES: 'it is not executable',
  E2BIG: 'its arguments are too long for the system',
};

/** A user's program while it runs. */
export abstract class Program {
  /** How it ended, once it has and all its output is in. */
  ending: string | undefined;
  hasUsedStderr = false;
  protected readonly child: ChildProcessWithoutNullStreams;
  protected onChange: (() => void) | undefined;
  private stderr = '';
  private spawnFailure: RunFailure | undefined;

  constructor(words: readonly string[], cwd: string) {
    const child = (this.child = spawn(words, cwd));
    child.on('error', (error) => {
      this.spawnFailure = cannotRun(words, error);
      this.end('could not start');
    });
    child.on('exit', (status, signal) => {
      const end = (): void =>
        this.end(signal ? `was ended by ${signal}` : `exited with status ${status}`);
      // A process that it left behind can hold its pipes open.
      child.once('close', end);
      void setTimeout(1000, undefined, { ref: false }).then(end);
    });
    child.stdin.on('error', () => undefined);
    child.stdout.setEncoding('utf8');
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-MAX_LOG_LENGTH);
      this.hasUsedStderr = true;
    });
  }

  endInput(): void {
    this.child.stdin.end();
  }

  /** Whether it ended, or printed enough, within so many milliseconds. */
  async wait(milliseconds: number, isEnough = (): boolean => false): Promise<boolean> {
    const isDone = (): boolean => isEnough() || this.ending !== undefined;
    if (!isDone())
      await waitAtMost<void>(
        milliseconds,
        undefined,
        (resolve) => (this.onChange = () => isDone() && resolve()),
      );
    this.onChange = undefined;
    if (this.spawnFailure) throw this.spawnFailure;
    return isDone();
  }

  /** The end of its standard error since this was last asked, with what is still on its way. */
  async takeStderr(): Promise<string> {
    if (!this.ending) await setImmediate().then(setImmediate);
    const text = this.stderr.trimEnd().toWellFormed();
    this.stderr = '';
    return text;
  }

  /** With everything that it has started. */
  async kill(): Promise<void> {
    const { child } = this;
    if (this.ending) return;
    const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
    try {
      if (child.exitCode === null && child.signalCode === null)
        process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // It has gone by itself.
    }
    child.stdout.destroy();
    await waitAtMost<void>(1500, undefined, (resolve) => void closed.then(resolve));
  }

  /** Ends a program that can answer no more, with the reason as its ending. */
  protected abort(reason: string): void {
    void this.kill();
    this.end(reason);
  }

  private end(how: string): void {
    this.ending ??= how;
    this.onChange?.();
  }
}

function spawn(words: readonly string[], cwd: string): ChildProcessWithoutNullStreams {
  const env = userEnvironment();
  try {
    return spawnKilledWithParent(words, { cwd, env }, 'KILL') as ChildProcessWithoutNullStreams;
  } catch (error) {
    throw cannotRun(words, error);
  }
}

const cannotRun = ([program]: readonly string[], error: unknown): RunFailure =>
  new RunFailure(
    `Cannot run ${program}: ${SPAWN_ERRORS[String(codeOf(error))] ?? messageOf(error)}.`,
  );

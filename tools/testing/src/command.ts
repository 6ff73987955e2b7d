import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { scratch } from './scratch';

export const ISOLINE = resolve('dist/isoline.js');

export interface Ended {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Started {
  readonly child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  readonly output: { stdout: string; stderr: string };
  readonly ended: Promise<Ended>;
}

/** The built command, as a user runs it, in a folder of its own that holds the default store. */
export class Terminal {
  constructor(
    readonly folder = scratch(),
    readonly env: NodeJS.ProcessEnv = {},
  ) {}

  start(words: readonly string[], input = ''): Started {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(ISOLINE|OTEL)_/.test(name),
    );
    const child = spawn(process.execPath, [ISOLINE, ...words], {
      cwd: this.folder,
      env: { ...Object.fromEntries(inherited), ...this.env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
    child.stdin.on('error', () => undefined).end(input);
    const ended = new Promise<Ended>((resolve) =>
      child.on('close', (status) => resolve({ status, ...output })),
    );
    return { child, output, ended };
  }

  run(...words: string[]): Promise<Ended> {
    return this.start(words).ended;
  }

  /** Runs a command with `--json`, which must succeed. */
  async json<Result = unknown>(...words: string[]): Promise<Result> {
    const { status, stdout, stderr } = await this.run(...words, '--json');
    if (status !== 0) throw new Error(`isoline ${words.join(' ')} ended with ${status}: ${stderr}`);
    return JSON.parse(stdout) as Result;
  }
}

import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { type Ended, PATH, until } from '@isoline/testing';

export const LOOPBACK = '127.0.0.1';

/** Below the range that the system gives to outgoing connections, and apart from other workers' ports. */
let nextPort = 20_000 + 2000 * (Number(process.env.JEST_WORKER_ID) % 6) + randomInt(1500);

export async function freePort(): Promise<number> {
  const port = nextPort++;
  const server = createServer().listen(port, LOOPBACK);
  if (!(await succeeds(() => once(server, 'listening')))) return freePort();
  await once(server.close(), 'close');
  return port;
}

/** An outside program. It has only the variables given, so it finds no cluster of the developer's. */
export class Program {
  readonly output = { stdout: '', stderr: '' };
  readonly ended: Promise<Ended>;
  protected readonly child;
  private hasEnded = false;

  constructor(
    private readonly words: readonly string[],
    env: NodeJS.ProcessEnv = {},
    input = '',
  ) {
    // The fourth pipe is for a launcher to report on.
    this.child = spawn(words[0], words.slice(1), {
      env: { PATH, ...env },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    });
    for (const name of ['stdout', 'stderr'] as const)
      this.child[name]
        .setEncoding('utf8')
        .on('data', (text: string) => (this.output[name] += text));
    this.child.stdin.on('error', () => undefined).end(input);
    this.child.on('error', ({ message }) => (this.output.stderr += message));
    this.ended = new Promise((resolve) =>
      this.child.on('close', (status) => {
        this.hasEnded = true;
        resolve({ status, ...this.output });
      }),
    );
  }

  /** Its standard output, if it succeeds. */
  async result(): Promise<string> {
    const { status, stdout } = await this.ended;
    if (status !== 0) throw this.failure();
    return stdout;
  }

  /** Waits until the probe resolves, and fails at once if the program ends. */
  async passes(probe: () => Promise<unknown>): Promise<void> {
    await until(() => this.hasEnded || succeeds(probe), 180);
    if (this.hasEnded) throw this.failure();
  }

  signal(name: NodeJS.Signals): void {
    this.child.kill(name);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Ended> {
    this.signal(signal);
    return this.ended;
  }

  private failure(): Error {
    const { stdout, stderr } = this.output;
    return new Error(
      `${this.words.join(' ')} ended:\n${stdout.slice(-2000)}${stderr.slice(-2000)}`,
    );
  }
}

const succeeds = (action: () => Promise<unknown>): Promise<boolean> =>
  action().then(
    () => true,
    () => false,
  );

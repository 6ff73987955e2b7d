import type { ChildProcess } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import type { Duplex } from 'node:stream';
import { codeOf, messageOf, RunFailure } from '@isoline/core';
import { userEnvironment } from './environment';
import { spawnKilledWithParent } from './kill-with-parent';
import { waitAtMost } from './wait';

/** A letter and a length. strategy_host.py describes the frames. */
const HEADER_BYTES = 5;
/** For a host to flush the files that its strategy has open. */
const EXIT_MS = 1000;

type Fields = object;

interface Call {
  readonly fields: Fields;
  readonly resolve: (weights: Float64Array) => void;
  readonly reject: (error: unknown) => void;
}

/** A user's strategy in Python, in a process of its own. One that dies is started again by the next call. */
export class PythonStrategy {
  private child: ChildProcess | undefined;
  private call: Call | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;
  /** By their names in Python. */
  private readonly names: ReadonlyMap<string, string>;
  /** Those that the strategy has read. They go with every call, so that it need not ask again. */
  private readonly wanted = new Set<string>();

  /** @param fields The names of a population's fields. */
  constructor(
    private readonly host: string,
    private readonly path: string,
    fields: readonly string[],
  ) {
    this.names = new Map(
      fields.map((name) => [name.replace(/[A-Z]/g, (first) => `_${first.toLowerCase()}`), name]),
    );
  }

  /** Throws `RunFailure` if the file cannot be used. */
  async load(): Promise<void> {
    await this.weigh({}, null);
  }

  /** A field is read only if the strategy reads it. */
  weigh(fields: Fields, params: Fields | null): Promise<Float64Array> {
    const ask = (): Promise<Float64Array> =>
      new Promise((resolve, reject) => {
        if (this.isClosed) throw new RunFailure('It has been closed.');
        const sent = Array.from(this.wanted, (name) => this.frameOf(fields, name));
        this.child ??= this.start();
        this.call = { fields, resolve, reject };
        channelOf(this.child).write(Buffer.concat([...sent, frame('W', '', params)]));
      });
    const answer = this.queue.then(ask, ask);
    this.queue = answer;
    return answer;
  }

  /** Ends the process, with everything that it has started. */
  async close(): Promise<void> {
    const { child } = this;
    this.isClosed = true;
    if (child?.pid === undefined) return;
    const hasEnded = (): Promise<boolean> =>
      waitAtMost(EXIT_MS, false, (resolve) => child.once('close', () => resolve(true)));
    channelOf(child).end();
    if (!this.call && (await hasEnded())) return;
    child.kill('SIGKILL');
    await hasEnded();
  }

  private start(): ChildProcess {
    const python = process.env.ISOLINE_PYTHON || 'python3';
    const child = spawnKilledWithParent(
      [python.includes('/') ? resolve(python) : python, this.host, this.path, ...this.names.keys()],
      {
        cwd: dirname(this.path),
        // Otherwise the order of a set of strings would differ from run to run.
        env: { ...userEnvironment(), PYTHONHASHSEED: '0' },
        stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      },
      'KILL',
    );
    const end = (message: string): void => {
      if (this.child !== child) return;
      this.child = undefined;
      this.takeCall()?.reject(new RunFailure(message));
    };
    child.on('error', (error) =>
      end(
        codeOf(error) === 'ENOENT'
          ? `There is no program ${python}. Install Python 3.9 or later, or name it in ISOLINE_PYTHON.`
          : `Cannot run ${python}: ${messageOf(error)}.`,
      ),
    );
    child.on('exit', (status, signal) =>
      end(signal ? `Python was ended by ${signal}.` : `Python exited with status ${status}.`),
    );
    // Standard output may be carrying the command's result.
    for (const printed of [child.stdout, child.stderr])
      printed?.on('data', (bytes: Buffer) => process.stderr.write(bytes));
    let unread: Buffer = Buffer.alloc(0);
    channelOf(child)
      .on('error', () => undefined)
      .on('data', (bytes: Buffer) => {
        // The host sends one frame, and then waits.
        unread = unread.length > 0 ? Buffer.concat([unread, bytes]) : bytes;
        if (unread.length < HEADER_BYTES || unread.length < HEADER_BYTES + unread.readUInt32LE(1))
          return;
        const whole = unread;
        unread = unread.subarray(0, 0);
        if (this.child === child)
          this.receive(String.fromCharCode(whole[0]), whole.subarray(HEADER_BYTES));
      });
    return child;
  }

  private receive(kind: string, payload: Buffer): void {
    if (kind === 'W') this.takeCall()?.resolve(new Float64Array(new Uint8Array(payload).buffer));
    else if (kind === 'E') this.takeCall()?.reject(new RunFailure(payload.toString()));
    else {
      const name = payload.toString();
      this.wanted.add(name);
      channelOf(this.child!).write(this.frameOf(this.call?.fields ?? {}, name));
    }
  }

  private takeCall(): Call | undefined {
    const { call } = this;
    this.call = undefined;
    return call;
  }

  private frameOf(fields: Fields, name: string): Buffer {
    const value: unknown = Reflect.get(fields, this.names.get(name)!);
    return frame(value instanceof Float64Array ? 'C' : 'J', name, value);
  }
}

const channelOf = ({ stdio }: ChildProcess): Duplex => stdio[3] as Duplex;

function frame(kind: 'C' | 'J' | 'W', name: string, value: unknown): Buffer {
  const body =
    value instanceof Float64Array
      ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
      : Buffer.from(JSON.stringify(value ?? null));
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + name.length + 1 + body.length);
  bytes.write(kind);
  bytes.writeUInt32LE(bytes.length - HEADER_BYTES, 1);
  bytes.set(body, HEADER_BYTES + bytes.write(`${name}:`, HEADER_BYTES));
  return bytes;
}

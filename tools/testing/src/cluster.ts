import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Started, Terminal } from './command';
import { until } from './waiting';

export interface Ready {
  readonly server: string;
  readonly token: string;
  readonly pids: Record<string, number[]>;
  readonly nats: string;
  readonly mongodb: string;
  readonly addresses: Record<string, string[]>;
}

/** `isoline up`, with real servers. */
export class Cluster {
  /** A terminal whose commands go to the cluster. */
  readonly terminal: Terminal;

  private constructor(
    readonly up: Started,
    readonly ready: Ready,
    readonly folder: string,
  ) {
    this.terminal = new Terminal(undefined, {
      ISOLINE_SERVER: ready.server,
      ISOLINE_TOKEN: ready.token,
    });
  }

  static async start(
    words: readonly string[] = [],
    env: NodeJS.ProcessEnv = {},
    folder?: string,
  ): Promise<Cluster> {
    const terminal = new Terminal(folder, env);
    const up = terminal.start(['up', ...words]);
    await until(() => up.output.stdout.includes('\n') || up.child.exitCode !== null, 150);
    if (up.child.exitCode !== null)
      throw new Error(`isoline up failed: ${(await up.ended).stderr}`);
    return new Cluster(up, JSON.parse(up.output.stdout) as Ready, terminal.folder);
  }

  /** All that its processes have logged. */
  logs(): string {
    const folder = join(this.folder, '.isoline/cluster/logs');
    return readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join('');
  }

  get destination(): { address: string; token: string } {
    return { address: this.ready.server, token: this.ready.token };
  }

  /** Kills a process, and waits until `isoline up` has started another. */
  async kill(name: string, replica = 0, signal = 'SIGKILL'): Promise<void> {
    const seen = this.up.output.stderr.length;
    process.kill(this.ready.pids[name][replica], signal);
    const again = new RegExp(`Started ${name} again, as process (\\d+)`);
    this.ready.pids[name][replica] = Number(
      (await until(() => again.exec(this.up.output.stderr.slice(seen))))[1],
    );
  }

  async stop(): Promise<number | null> {
    this.up.child.kill('SIGTERM');
    return (await this.up.ended).status;
  }
}

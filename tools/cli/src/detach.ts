import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Status } from '@isoline/contracts';
import { IsolineError } from '@isoline/core';
import { History, type Store } from '@isoline/history';
import { localLauncher } from '@isoline/local-lab';
import type { Trace } from '@isoline/observability';
import type { Launcher } from '@isoline/runtime';
import type { Command } from 'commander';

/** Gives each run a process of its own, which outlives this one. */
export class DetachedLauncher implements Launcher {
  readonly relaunches = false;

  constructor(
    private readonly folder: string,
    private readonly runs: Store,
    private readonly workers?: number,
  ) {}

  /** Returns once that process has taken the run up. */
  async launch(id: string, trace?: Trace): Promise<void> {
    const { length } = await this.runs.state(id);
    // A call that is repeated finds that done already.
    const { standing } = await (await History.open(this.runs, id)).last();
    if (standing.status !== Status.QUEUED) return;
    const child = spawn(
      process.execPath,
      [
        process.argv[1],
        'drive',
        id,
        '--store',
        resolve(this.folder),
        ...(this.workers ? [String(this.workers)] : []),
      ],
      {
        detached: true,
        stdio: 'ignore',
        env: { ...process.env, ...(trace && { TRACEPARENT: trace }) },
      },
    );
    let hasEnded = false;
    child.on('error', () => (hasEnded = true)).on('exit', () => (hasEnded = true));
    child.unref();
    for (
      let wasEnded = false;
      (await this.runs.state(id)).length === length;
      await setTimeout(10)
    ) {
      if (wasEnded)
        throw new IsolineError(
          `No process could take up run ${id}. To see why: isoline resume ${id}`,
        );
      wasEnded = hasEnded;
    }
  }
}

/** What that process does. */
export function addDriveCommand(program: Command): void {
  program
    .command('drive <id> [workers]', { hidden: true })
    .action(async (id: string, workers?: string) => {
      const launcher = localLauncher(program.opts<{ store: string }>().store, {
        workers: workers ? Number(workers) : undefined,
      });
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void launcher.close());
      await launcher.launch(id);
      await launcher.driving(id);
    });
}

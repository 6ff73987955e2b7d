import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { InputError } from '@isoline/core';
import { newId } from '@isoline/history';
import type { Command } from 'commander';
import { wholeFrom } from '../options';
import { act, printLine } from '../session';

const TASK_COMMAND = 'dashboard-task';

export function addDashboardCommand(program: Command): void {
  act<{ host: string; port?: number }>(
    program
      .command('dashboard')
      .description('serve a page on which to watch, rewind and steer runs')
      .option('--port <p>', 'default: any free one', wholeFrom(0, 65_535))
      .option('--host <address>', 'the address to listen on', '127.0.0.1'),
    ['isoline dashboard', 'isoline dashboard --port 7406 --server localhost:7400'],
    async ({ lab, options: { host, port = 0, store, server } }) => {
      if (host.trim() === '') throw new InputError('--host needs an address, such as 127.0.0.1.');
      const { startDashboard } = await import('@isoline/dashboard');
      const labOptions = server ? ['--server', server] : ['--store', store];
      const dashboard = await startDashboard(lab, {
        host,
        port,
        token: process.env.ISOLINE_DASHBOARD_TOKEN,
        newId,
        taskArguments: [process.argv[1], TASK_COMMAND, ...labOptions],
        page: new URL('dashboard/', import.meta.url),
        examples: new URL('../examples/', import.meta.url),
      });
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      await printLine(JSON.stringify({ url: dashboard.url }));
      await stopped;
      await dashboard.close();
    },
  );

  // Detached, so that a run started from the page has a process of its own, and outlives the server.
  const task = program.command(TASK_COMMAND, { hidden: true }).setOptionValue('detach', true);
  act(task, [], async ({ lab }) => {
    const { runTask } = await import('@isoline/dashboard');
    await printLine(await runTask(lab, await text(process.stdin)));
  });
}

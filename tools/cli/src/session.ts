import { once } from 'node:events';
import { InputError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import type { RemoteLab } from '@isoline/lab-client';
import { openLabWith } from '@isoline/library/open-lab';
import { type Command, Option } from 'commander';
import { DetachedLauncher } from './detach';
import { readBytes } from './read-files';
import { printable } from './view/text';

interface CommonOptions {
  readonly json?: boolean;
  readonly store: string;
  readonly server?: string;
  readonly detach?: boolean;
  readonly workers?: number;
  readonly trust?: boolean;
}

export const withCommonOptions = (program: Command): Command =>
  program
    .option('--json', 'print one JSON document; progress goes to standard error')
    .addOption(
      new Option('--store <dir>', 'the folder that holds the runs')
        .env('ISOLINE_STORE')
        .default('.isoline'),
    )
    .addOption(
      new Option('--server <host:port>', 'use a cluster, with the token in ISOLINE_TOKEN').env(
        'ISOLINE_SERVER',
      ),
    );

/** Tells the user something that is no part of the result. */
export const notify = (message: string): void =>
  void process.stderr.write(`${printable(message)}\n`);

export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

/** What a command works with: the lab that the options name, and a way to print its result. */
export interface Session<Options = object> {
  readonly lab: Lab;
  readonly options: CommonOptions & Options;
  readonly print: <Result>(result: Result, asText: (result: Result) => string) => Promise<void>;
}

export const withExamples = (command: Command, examples: string[]): Command =>
  command.addHelpText(
    'after',
    `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );

/** Gives a command its action, which gets a session and the command's arguments. */
export function act<Options = object>(
  command: Command,
  examples: string[],
  action: (session: Session<Options>, ...operands: string[]) => Promise<void>,
): void {
  withExamples(command, examples).action(async () => {
    const options = command.optsWithGlobals<CommonOptions & Options>();
    const lab = await openLab(options);
    try {
      await action(
        {
          lab,
          options,
          print: (result, asText) =>
            printLine(options.json ? JSON.stringify(result) : asText(result)),
        },
        ...command.args,
      );
    } finally {
      await lab.close();
    }
  });
}

async function openLab({ store, server, detach, workers, trust }: CommonOptions): Promise<Lab> {
  if (server && workers) notify('--workers has no effect here: a cluster has its own.');
  return openLabWith(server ? { server, ...(await credentials()) } : { store, workers, trust }, {
    notice: notify,
    launcher: detach ? (runs) => new DetachedLauncher(store, runs, workers) : undefined,
  });
}

export function clusterOf({ lab, options }: Session): RemoteLab {
  if (!options.server)
    throw new InputError('This is for a cluster. Give --server, or set ISOLINE_SERVER.');
  return lab as RemoteLab;
}

async function credentials(): Promise<{ token: string; tls: boolean | string }> {
  const { ISOLINE_TOKEN: token, ISOLINE_TLS, ISOLINE_TLS_CA } = process.env;
  if (!token) throw new InputError("Set ISOLINE_TOKEN to the cluster's token.");
  const tls = ISOLINE_TLS_CA
    ? (await readBytes(ISOLINE_TLS_CA)).toString()
    : ISOLINE_TLS === 'true';
  return { token, tls };
}

import type { TokenHolder } from '@isoline/contracts';
import type { Command } from 'commander';
import { act, clusterOf, notify, withExamples } from '../session';
import { table } from '../view/text';

export function addTokenCommands(program: Command): void {
  const tokens = withExamples(
    program
      .command('tokens')
      .description('give people their own tokens for a cluster, as its operator'),
    ['isoline tokens add analyst'],
  );
  act<{ readOnly?: boolean }>(
    tokens
      .command('add')
      .description('make a token, and print it this once')
      .argument('<name>', 'the runs that it starts belong to this name')
      .option('--read-only', 'it can look at every run, and start or change none'),
    ['isoline tokens add analyst', 'isoline tokens add visitor --read-only'],
    async (session, name) => {
      const { readOnly } = session.options;
      const added = await clusterOf(session).addToken(name, { readOnly });
      await session.print(added, ({ token }) => token);
      notify(`Give this to ${name}, for ISOLINE_TOKEN. It cannot be shown again.`);
    },
  );
  act(
    tokens.command('ls').description('list who has a token'),
    ['isoline tokens ls'],
    async (session) => session.print(await clusterOf(session).tokens(), describeHolders),
  );
  act(
    tokens.command('rm').description('revoke a token; its runs go on').argument('<name>'),
    ['isoline tokens rm analyst'],
    async (session, name) => {
      await clusterOf(session).removeToken(name);
      await session.print({ name }, () => `Revoked the token of ${name}.`);
    },
  );
}

const describeHolders = (holders: readonly TokenHolder[]): string =>
  holders.length === 0
    ? "There is only the operator's token. Add another: isoline tokens add NAME"
    : table([
        ['NAME', 'MAY', 'ADDED (UTC)'],
        ...holders.map(({ name, readOnly, createdAt }) => [
          name,
          readOnly ? 'read' : 'read and write',
          createdAt.slice(0, 16).replace('T', ' '),
        ]),
      ]);

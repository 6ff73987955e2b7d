import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { codeOf, InputError, messageOf } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { apiOf } from './api';
import { appOf } from './app';
import { TaskPool } from './task-pool';
import { readFormOptions } from './form-options';

export interface DashboardOptions {
  readonly host: string;
  /** 0 takes any free one. */
  readonly port: number;
  /** Left out, a random one is generated. */
  readonly token?: string;
  /** Node's arguments for a process that calls `runTask` on the same lab. */
  readonly taskArguments: readonly string[];
  /** Makes the id of a run that is about to be started. */
  readonly newId: () => string;
  /** The folders of the built page, and of the example specs. */
  readonly page: URL;
  readonly examples: URL;
}

export interface Dashboard {
  /** It carries a generated token. A given one is left out, so that it stays out of logs. */
  readonly url: string;
  close(): Promise<void>;
}

const CAUSES: Record<string, string> = {
  EADDRINUSE: 'the port is taken. Choose another with --port',
  EACCES: 'permission is denied',
  EADDRNOTAVAIL: 'this computer has no such address',
};

export async function startDashboard(lab: Lab, options: DashboardOptions): Promise<Dashboard> {
  const { host, port } = options;
  const given = options.token?.trim();
  if (given && !/^[!-~]+$/.test(given))
    throw new InputError('ISOLINE_DASHBOARD_TOKEN must be printable ASCII, without spaces.');
  const token = given || randomBytes(24).toString('base64url');

  const pool = new TaskPool(options.taskArguments);
  const api = apiOf(lab, pool, await readFormOptions(options.examples), options.newId);
  const listener = getRequestListener((await appOf(api, token, options.page)).fetch);
  const server = createServer((request, response) => void listener(request, response));
  // Longer than a proxy's usual minute, or it would send requests down connections that are closing.
  server.keepAliveTimeout = 65_000;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const cause = CAUSES[String(codeOf(error))] ?? messageOf(error);
    throw new InputError(`Cannot listen on ${host}:${port}: ${cause}.`, { cause: error });
  });

  return {
    url: `${originOf(server.address() as AddressInfo)}/${given ? '' : `?token=${token}`}`,
    async close() {
      pool.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function originOf({ address, port }: AddressInfo): string {
  const host = ['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

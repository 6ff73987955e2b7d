import { spawn } from 'node:child_process';
import { once } from 'node:events';
import getPort from 'get-port';
import { pathOf } from './programs';
import { scratch } from './scratch';

export interface StartedServer {
  /** HOST:PORT. It may not answer yet. */
  readonly address: string;
  readonly pid: number;
  stop(): Promise<unknown>;
}

const ARGUMENTS = {
  'nats-server': (port: number) => `-a 127.0.0.1 -p ${port} -js -sd .`,
  mongod: (port: number) =>
    `--bind_ip 127.0.0.1 --port ${port} --nounixsocket --wiredTigerCacheSizeGB 0.25 --dbpath .`,
};

/** An empty NATS or MongoDB on loopback. */
export async function startServer(
  program: keyof typeof ARGUMENTS,
  more: readonly string[] = [],
): Promise<StartedServer> {
  const port = await getPort({ host: '127.0.0.1' });
  const words = [...ARGUMENTS[program](port).split(' '), ...more];
  const child = spawn(pathOf(program)!, words, { cwd: scratch(), stdio: 'ignore' });
  const ended = once(child, 'exit');
  return {
    address: `127.0.0.1:${port}`,
    pid: child.pid!,
    stop: () => (child.kill('SIGKILL'), ended),
  };
}

import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Proxy {
  readonly address: string;
  /** The connections that it has now stay open, and carry nothing more. So do new ones, if `all`. */
  silence(options?: { all: boolean }): void;
  /** New connections work again. */
  restore(): void;
  close(): void;
}

/** A TCP proxy on loopback to a server on loopback. */
export async function startProxy(target: string): Promise<Proxy> {
  const sockets = new Set<Socket>();
  let isSilent = false;
  const server = createServer({ noDelay: true }, (client) => {
    sockets.add(client.on('error', () => undefined));
    if (isSilent) return;
    const port = Number(target.split(':')[1]);
    const upstream = connect({ host: '127.0.0.1', port, noDelay: true });
    sockets.add(upstream.on('error', () => client.destroy()));
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    silence({ all } = { all: false }) {
      isSilent = all;
      for (const socket of sockets) socket.unpipe();
    },
    restore: () => void (isSilent = false),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

import dns from 'node:dns';
import { InputError } from '@isoline/core';

export interface Destination {
  /** HOST:PORT, or several between commas. Calls go in turn to every address that these have. */
  readonly address: string;
  readonly token?: string;
  /** True for the system's certificate authorities, or one's own in PEM. */
  readonly tls?: boolean | Buffer;
  /** Calls leave a replica that has given no sign of life for so long. Default: 4. */
  readonly silenceSeconds?: number;
  /** With no replica to move to, they fail after so long. Default: never. */
  readonly maxSilenceSeconds?: number;
}

/** Where one replica listens. */
export interface Endpoint {
  /** IP:PORT. */
  readonly address: string;
  /** The name that was looked up, which a certificate must bear. */
  readonly host: string;
  readonly port: string;
}

export const ADDRESS = /^(?<host>[\w.-]+|\[[\da-f:.]+\]):(?<port>\d{1,5})$/i;

export function checkAddress(address: string): void {
  const port = Number(ADDRESS.exec(address)?.groups!.port);
  if (!(port <= 65535))
    throw new InputError(`${JSON.stringify(address)} is not HOST:PORT, as localhost:7400 is.`);
}

export const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

/** A name that cannot be looked up has no endpoint. */
export async function endpointsOf({ address }: Destination): Promise<Endpoint[]> {
  const lookups = address.split(',').map(async (one) => {
    const { host, port } = ADDRESS.exec(one)!.groups!;
    const found = await dns.promises.lookup(withoutBrackets(host), { all: true }).catch(() => []);
    return found.map(({ address: ip, family }) => ({
      address: family === 6 ? `[${ip}]:${port}` : `${ip}:${port}`,
      host,
      port,
    }));
  });
  return (await Promise.all(lookups)).flat();
}

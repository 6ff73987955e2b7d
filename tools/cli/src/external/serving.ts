import type { ListenOptions, Server } from '@isoline/grpc';
import { readBytes } from '../read-files';
import { printLine } from '../session';

/** As the environment says. @param address Where it does not. */
export async function listeningAt(address: string): Promise<ListenOptions> {
  const {
    ISOLINE_LISTEN,
    ISOLINE_SERVICE_TOKEN: token,
    ISOLINE_TLS_CERT: certificate,
    ISOLINE_TLS_KEY: key,
  } = process.env;
  const tls =
    certificate && key
      ? { certificate: await readBytes(certificate), key: await readBytes(key) }
      : undefined;
  return { address: ISOLINE_LISTEN || address, token, tls };
}

/** SIGTERM lets the calls that are under way end, however long they take. SIGINT, or a second signal, does not. */
export async function serveUntilSignal(
  server: Server,
  identity: { name: string; version: string },
): Promise<void> {
  const signalled = () =>
    new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const first = signalled();
  await printLine(JSON.stringify({ address: server.address, ...identity }));
  if ((await first) === 'SIGTERM')
    await Promise.race([server.close({ graceSeconds: Infinity }), signalled()]);
  await server.close();
}

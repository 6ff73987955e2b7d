import { basename } from 'node:path';
import { serveEvaluator } from '@isoline/grpc/user-services';
import { scriptsOf, versionOf, workerOf } from '@isoline/local-lab';
import { readBytes } from '../read-files';
import { printLine } from '../session';
import { evaluatorOf, type EvaluatorOptions } from './evaluator-options';

/** Makes a service of a user's command or module, until a signal. */
export async function serveExternal(options: EvaluatorOptions): Promise<void> {
  const {
    ISOLINE_LISTEN,
    ISOLINE_SERVICE_TOKEN: token,
    ISOLINE_TLS_CERT: certificate,
    ISOLINE_TLS_KEY: key,
  } = process.env;
  const problem = evaluatorOf(options);
  const tls =
    certificate && key
      ? { certificate: await readBytes(certificate), key: await readBytes(key) }
      : undefined;
  const [name, version] = [
    basename(options.module ?? options.each?.[0] ?? options.command!.at(-1)!),
    versionOf(scriptsOf(problem)) || 'unknown',
  ];
  const server = await serveEvaluator(
    { address: ISOLINE_LISTEN || '127.0.0.1:7410', token, tls },
    {
      name,
      version,
      createWorker: () => workerOf(problem),
      workers: options.workers ?? 1,
      timeout: options.timeout,
    },
  );
  await printLine(JSON.stringify({ address: server.address, name, version }));
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await server.close();
}

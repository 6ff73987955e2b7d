import { basename } from 'node:path';
import { serveEvaluator } from '@isoline/grpc/user-services';
import { scriptsOf, versionOf, workerOf } from '@isoline/local-lab';
import { evaluatorOf, type EvaluatorOptions } from './evaluator-options';
import { listeningAt, serveUntilSignal } from './serving';

/** Makes a service of a user's command or module, until a signal. */
export async function serveExternal(options: EvaluatorOptions): Promise<void> {
  const problem = evaluatorOf(options);
  const [name, version] = [
    basename(options.module ?? options.each?.[0] ?? options.command!.at(-1)!),
    versionOf(scriptsOf(problem)) || 'unknown',
  ];
  const server = await serveEvaluator(await listeningAt('127.0.0.1:7410'), {
    name,
    version,
    createWorker: () => workerOf(problem),
    workers: options.workers ?? 1,
    timeout: options.timeout,
  });
  await serveUntilSignal(server, { name, version });
}

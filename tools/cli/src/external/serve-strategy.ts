import { basename, resolve } from 'node:path';
import { InputError, messageOf } from '@isoline/core';
import { serveSelection } from '@isoline/grpc/user-services';
import { openStrategy } from '@isoline/local-lab';
import { isModule } from '@isoline/spec';
import { readBytes } from '../read-files';
import type { EvaluatorOptions } from './evaluator-options';
import { listeningAt, serveUntilSignal } from './serving';

/** Makes a service of a user's strategy file, until a signal. */
export async function serveStrategyFile({ module, ...others }: EvaluatorOptions): Promise<void> {
  if (module === undefined || Object.keys(others).length > 0)
    throw new InputError('"isoline serve selection" takes no option but --module.');
  if (!isModule(module))
    throw new InputError(`--module must name a JavaScript or Python file, and names ${module}.`);
  await readBytes(module);
  const strategy = openStrategy(resolve(module));
  try {
    await strategy.load().catch((error: unknown) => {
      throw new InputError(`The strategy ${module} cannot be used. ${messageOf(error)}`);
    });
    const identity = { name: basename(module), version: strategy.version };
    const listening = await listeningAt('127.0.0.1:7411');
    const served = { ...strategy, ...identity, needsGenomes: true };
    await serveUntilSignal(await serveSelection(listening, served), identity);
  } finally {
    await strategy.close();
  }
}

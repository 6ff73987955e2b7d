#!/usr/bin/env node
import { codeOf, InputError, IsolineError, messageOf } from '@isoline/core';
import { observer } from '@isoline/observability';
import { CommanderError } from 'commander';
import { createProgram } from './program';
import { printable } from './view/text';

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? process.exit() : report(error)));
process.stderr.on('error', () => undefined);

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const hint =
    error instanceof IsolineError || process.env.ISOLINE_DEBUG
      ? ''
      : '\nSet ISOLINE_DEBUG=1 to see where this came from.';
  process.stderr.write(`${printable(messageOf(error))}${hint}\n`);
  if (process.env.ISOLINE_DEBUG) console.error(error);
  process.exitCode = error instanceof InputError ? 2 : 1;
}

/** gRPC cannot give up on a connection that is not answered, and that would keep the process alive. */
async function endExports(): Promise<void> {
  if (!observer.isExporting) return;
  await observer.close();
  process.stdout.write('', () => process.exit());
}

void createProgram().parseAsync().catch(report).then(endExports);

import { spawnSync } from 'node:child_process';
import type { Summary } from '@isoline/lab';
import { ISOLINE, put, scratch, Terminal } from '@isoline/testing';

/** Values that leave the dashboard out while the command has none. */
export const DASHBOARD = {
  enabled: spawnSync(ISOLINE, ['dashboard', '--help']).stdout.includes('Usage: isoline dashboard'),
};

export const run = (terminal: Terminal, spec: object, ...words: string[]): Promise<Summary> =>
  terminal.json('run', put(scratch(), 'spec.json', spec), ...words);

export const embeddedDigest = async (spec: object): Promise<string> =>
  (await run(new Terminal(), spec)).digest;

/** A small run that calls its strategy once a generation. */
export const specWith = (strategy: string, generations = 20) => ({
  problem: { kind: 'onemax', n: 64 },
  population: 20,
  scheme: 'generational',
  selection: { strategy, threshold: 'none', sampler: 'roulette' },
  stop: { generations },
  seed: 7,
});

import type { Summary } from '@isoline/lab';
import { put, scratch, Terminal } from '@isoline/testing';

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

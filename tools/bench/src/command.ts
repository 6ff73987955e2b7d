import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** On the checkout's disk, since a temporary folder may be in memory. */
export const SCRATCH = resolve('.cache/bench-scratch');
export const STORE = join(SCRATCH, 'store');
export const ISOLINE = resolve('dist/isoline.js');
const REPORTER = join(SCRATCH, 'usage.cjs');

export function clearScratch(): void {
  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(SCRATCH, { recursive: true });
  writeFileSync(
    REPORTER,
    `const fs = require('fs');
    // Linux's maxRSS starts from the parent's, so the peak is read from /proc.
    const maxRSS = () => Number(/VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'latin1'))[1]);
    if (require('worker_threads').isMainThread)
      process.on('exit', () => fs.writeSync(3, JSON.stringify({ ...process.resourceUsage(), maxRSS: maxRSS() })));`,
  );
}

export interface Measured {
  readonly output: string;
  readonly seconds: number;
  /** Of all threads, user and system. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

export function node(...words: string[]): Measured {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', REPORTER, ...words], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${words.join(' ')} failed: ${output[2]}`);
  const usage = JSON.parse(output[3]!) as NodeJS.ResourceUsage;
  return {
    output: output[1]!,
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMegabytes: usage.maxRSS / 1024,
  };
}

/** The built command, as a user runs it. */
export const isoline = (...words: string[]): Measured =>
  node(ISOLINE, ...words, '--json', '--store', STORE);

export function specFile(spec: object): string {
  const file = join(SCRATCH, 'spec.json');
  writeFileSync(file, JSON.stringify(spec));
  return file;
}

export function run(spec: object): Measured & { id: string } {
  const measured = isoline('run', specFile(spec));
  return { ...measured, id: (JSON.parse(measured.output) as { id: string }).id };
}

export function bytesOf(id: string): number {
  const folder = join(STORE, 'runs', id);
  return readdirSync(folder).reduce((bytes, name) => bytes + statSync(join(folder, name)).size, 0);
}

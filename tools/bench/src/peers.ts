import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import type { WorkloadName } from './workloads';

export const PEERS = {
  deap: 'DEAP',
  pymoo: 'pymoo',
  pagmo: 'pagmo',
  galib: 'GAlib',
  'cpp-tuned': 'tuned C++',
} as const;
export type Peer = keyof typeof PEERS;

const SOURCES = resolve('tools/bench/peers');
const HOME = resolve('.cache/peers');
const SECONDS = '1.5';

let isInstalled = false;

function install(): void {
  if (!isInstalled)
    execFileSync('bash', [`${SOURCES}/install.sh`, HOME], { stdio: ['ignore', 2, 2] });
  isInstalled = true;
}

/** The words that run one of the peers' Python scripts. */
export function python(script: string): string[] {
  install();
  return [`${HOME}/py/bin/python`, `${SOURCES}/${script}`];
}

/** Offspring a CPU second, without start-up. With `restart`, from a fresh population every so many generations. */
export function peerRate(
  peer: Peer,
  workload: WorkloadName,
  seed: number,
  restart?: number,
): number {
  install();
  const [program, ...script] =
    peer === 'deap' || peer === 'pymoo' ? python(`${peer}_driver.py`) : [`${HOME}/${peer}`];
  // Some machines pin OpenBLAS to an old kernel, which would slow the Python peers unfairly.
  const env = {
    ...process.env,
    OPENBLAS_NUM_THREADS: '1',
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    RESTART: restart?.toString(),
  };
  const line = execFileSync(program, [...script, workload, SECONDS, String(seed)], {
    env,
    encoding: 'utf8',
  });
  const { offspring, cpu_s: seconds } = JSON.parse(line) as { offspring: number; cpu_s: number };
  return offspring / seconds;
}

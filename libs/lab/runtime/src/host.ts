import type { Check, Plan } from '@isoline/spec';
import type { Launcher } from './driving/launcher';
import type { Job } from './job';

/** The place where a lab's runs go on: what it can run, and how it starts them. */
export interface Host {
  readonly launcher: Launcher;
  check(): Promise<Check>;
  /** Makes the relative paths in a spec, a study or a `set` whole. */
  resolvePaths<Value>(value: Value): Value;
  /** Throws `InputError` if a stored run or sweep must not go on here as it is. */
  authorize?(job: Job): void;
  /** The fitness of genomes on a problem that is not built in. */
  evaluate(plan: Plan, genomes: readonly string[]): Promise<number[][]>;
}

import { InputError } from '@isoline/core';
import type { FitnessFunction } from '@isoline/external';
import type { Lab as AnyLab, StartOptions, Summary } from '@isoline/lab';
import { embeddedLab, type EmbeddedOptions } from '@isoline/local-lab';
import { type Files, quote, type Spec } from '@isoline/spec';

/** Everything that can be done with runs, in a folder or on a cluster. A lab reads no data file: `files` has them, by their names in the spec. */
export interface Lab extends AnyLab {
  submit(spec: Spec, files?: Files, options?: StartOptions): Promise<Summary>;
  sweep(study: Spec, files?: Files, options?: StartOptions): Promise<Summary>;
}

export interface TokenHolder {
  readonly name: string;
  readonly readOnly: boolean;
  /** In ISO 8601. */
  readonly createdAt: string;
}

/** A lab on a cluster. Only the operator's token can call these. */
export interface ClusterLab extends Lab {
  /** The token is given this once. */
  addToken(
    name: string,
    options?: { readOnly?: boolean },
  ): Promise<TokenHolder & { token: string }>;
  tokens(): Promise<TokenHolder[]>;
  /** Its open calls end within seconds. Its runs go on, and still belong to the name. */
  removeToken(name: string): Promise<void>;
}

export type LabOptions =
  | {
      readonly server?: undefined;
      /** The folder that holds the runs. Default: ISOLINE_STORE, or `.isoline`. */
      readonly store?: string;
      /** Evaluators to run at once for your own problem (default: 1), or threads for a sweep (default: one for each core). */
      readonly workers?: number;
      /** For problems of the kind `function`, by name. */
      readonly functions?: Readonly<Record<string, FitnessFunction>>;
      /** Lets a run go on with a script or module that has changed, or that a bundle names. */
      readonly trust?: boolean;
    }
  | {
      /** A cluster's gateway, as HOST:PORT. */
      readonly server: string;
      /** Default: ISOLINE_TOKEN. */
      readonly token?: string;
      /** True for the system's certificate authorities, or your own in PEM. */
      readonly tls?: boolean | string;
    };

/** Close it when you are done. That interrupts the runs that it drives itself, which can be resumed. */
export function openLab(options: LabOptions & { server: string }): Promise<ClusterLab>;
export function openLab(options?: LabOptions): Promise<Lab>;
export function openLab(options: LabOptions = {}): Promise<Lab> {
  return openLabWith(options, {});
}

/** With what is no option for users: where notices go, how runs are detached, and the demand of ask and tell. */
export async function openLabWith(
  options: LabOptions,
  hooks: Pick<EmbeddedOptions, 'notice' | 'launcher' | 'demand'>,
): Promise<Lab> {
  if (options.server === undefined) {
    const { workers = 1 } = options;
    if (!Number.isSafeInteger(workers) || workers < 1)
      throw new InputError(`workers must be a whole number from 1, and is ${quote(workers)}.`);
    const store = options.store ?? (process.env.ISOLINE_STORE || '.isoline');
    return embeddedLab(store, { ...options, ...hooks });
  }
  const { server: address, token = process.env.ISOLINE_TOKEN, tls } = options;
  const { RemoteLab } = await import('@isoline/lab-client');
  return new RemoteLab(
    { address, token: token?.trim(), tls: typeof tls === 'string' ? Buffer.from(tls) : tls },
    hooks.notice,
  ) satisfies ClusterLab;
}

import { isMap } from './values';

export interface OptimizeSettings {
  readonly algorithm?: string;
  readonly batch?: number;
  readonly async?: boolean;
  readonly start?: readonly unknown[];
  readonly noisy?: boolean;
  readonly evaluations?: number;
  readonly target?: number;
  readonly seconds?: number;
  readonly timeout?: number;
  readonly onFailure?: 'stop' | 'worst';
  readonly seed?: number;
}

const EVALUATIONS = 5000;

/** The spec that `optimize` runs. What is left undefined is left out. */
export function optimizingSpec(problem: object, settings: OptimizeSettings): object {
  const {
    algorithm = 'auto',
    batch,
    start,
    noisy,
    evaluations,
    target,
    seconds,
    timeout,
    onFailure,
    seed,
  } = settings;
  const stop = {
    evaluations: evaluations ?? (seconds === undefined ? EVALUATIONS : undefined),
    target,
    seconds,
  };
  return defined({
    problem,
    algorithm,
    batch,
    start,
    noisy,
    evaluation: { timeout, onFailure, async: settings.async },
    stop,
    seed,
  });
}

const defined = (map: Record<string, unknown>): object =>
  Object.fromEntries(
    Object.entries(map).flatMap(([key, value]) =>
      value === undefined
        ? []
        : [[key, isMap(value) && key !== 'variables' ? defined(value) : value]],
    ),
  );

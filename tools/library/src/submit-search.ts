import type { Lab, StartOptions, Summary } from '@isoline/lab';
import { assign, planOf, type Spec, widenForWorkers } from '@isoline/spec';
import { startPointsFrom } from './start-from';

export interface Submission extends Pick<StartOptions, 'name' | 'tags'> {
  /** A run whose best points follow the spec's own start points. */
  readonly startFrom?: string;
  /** How many the batch is to keep busy. */
  readonly workers?: number;
  readonly onNotice: (message: string) => void;
}

/** Starts what `optimize` runs, for the command and the library alike. */
export async function submitSearch(
  lab: Lab,
  spec: unknown,
  { startFrom, workers, onNotice, name, tags }: Submission,
): Promise<Summary> {
  const inherited =
    startFrom === undefined
      ? undefined
      : await startPointsFrom(lab, startFrom, planOf(spec).setup.problem);
  const started = inherited
    ? assign(spec, { start: [...((spec as Spec).start ?? []), ...inherited.points] })
    : spec;
  const widened = widenForWorkers(started, workers);
  const summary = await lab.submit(widened.spec, {}, { name, tags });
  for (const notice of [inherited?.notice, widened.notice]) if (notice) onNotice(notice);
  return summary;
}

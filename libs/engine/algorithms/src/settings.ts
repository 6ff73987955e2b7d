import type { SelectionSettings, VariationSettings } from '@isoline/core';

export const SCHEMES = ['steady-state', 'generational', 'paired'] as const;
export const REPLACEMENTS = ['tournament', 'random', 'oldest', 'worst'] as const;

export interface GaSettings extends VariationSettings {
  readonly scheme: (typeof SCHEMES)[number];
  readonly replacement: (typeof REPLACEMENTS)[number];
  readonly elites: number;
  readonly selection: SelectionSettings;
}

/** Everything that decides a birth, with no default left open. The GA's settings are there whatever the algorithm, beside its own. */
export interface Settings extends GaSettings {
  readonly algorithm: string;
  /** The algorithm's, if it is above 1. */
  readonly version?: number;
  readonly seed: number;
  readonly batch: number;
  /** For a problem that is not built in. */
  readonly noisy?: boolean;
  readonly evaluation?: {
    readonly timeout?: number;
    readonly retries: number;
    readonly onFailure: 'stop' | 'worst';
    readonly async?: boolean;
  };
}

export const isAsync = ({ evaluation }: Settings): boolean => evaluation?.async === true;

/** Otherwise another search takes over between the two. */
export const isSameSearch = (one: Settings, other: Settings): boolean =>
  one.algorithm === other.algorithm && isAsync(one) === isAsync(other);

/** The settings in force after so many evaluations, until the next phase. */
export interface Phase {
  readonly at: number;
  readonly settings: Settings;
}

/** Phases are in order of `at`, the first at 0. Of two at the same count, the later one holds. */
export function settingsAt(phases: readonly Phase[], evaluations: number): Settings {
  return phases.findLast((phase) => phase.at <= evaluations)!.settings;
}

/** Of the phases up to so many evaluations, the one with which the present algorithm took over. */
export function takeoverAt<Own extends Phase>(phases: readonly Own[], evaluations: number): Own {
  let index = phases.findLastIndex((phase) => phase.at <= evaluations);
  while (index > 0 && isSameSearch(phases[index - 1].settings, phases[index].settings)) index--;
  return phases[index];
}

import type { SelectionSettings, VariationSettings } from '@isoline/core';

export const SCHEMES = ['steady-state', 'generational', 'paired'] as const;
export const REPLACEMENTS = ['tournament', 'random', 'oldest', 'worst'] as const;

/** Everything that decides a birth, with no default left open. */
export interface Settings extends VariationSettings {
  readonly algorithm: 'ga';
  readonly seed: number;
  readonly scheme: (typeof SCHEMES)[number];
  readonly replacement: (typeof REPLACEMENTS)[number];
  readonly elites: number;
  readonly batch: number;
  readonly selection: SelectionSettings;
}

/** The settings in force after so many evaluations, until the next phase. */
export interface Phase {
  readonly at: number;
  readonly settings: Settings;
}

/** Phases are in order of `at`, the first at 0. Of two at the same count, the later one holds. */
export function settingsAt(phases: readonly Phase[], evaluations: number): Settings {
  return phases.findLast((phase) => phase.at <= evaluations)!.settings;
}

import type { SelectionSettings, VariationSettings } from '@isoline/core';

export const SCHEMES = ['steady-state', 'generational', 'paired'] as const;
export const REPLACEMENTS = ['tournament', 'random', 'oldest', 'worst'] as const;

export const TOPOLOGIES = ['ring', 'full'] as const;

export interface IslandSettings {
  /** At least 2. */
  readonly count: number;
  readonly topology: (typeof TOPOLOGIES)[number];
  /** In generations. */
  readonly every: number;
  readonly migrants: number;
  /** The islands take these in turn. Without them, all have the run's. */
  readonly selection?: readonly SelectionSettings[];
}

export interface GaSettings extends VariationSettings {
  readonly scheme: (typeof SCHEMES)[number];
  readonly replacement: (typeof REPLACEMENTS)[number];
  readonly elites: number;
  readonly selection: SelectionSettings;
  readonly islands?: IslandSettings;
}

type Selections = Pick<GaSettings, 'selection' | 'islands'>;

export const selectionOn = (
  { selection, islands }: Selections,
  island: number,
): SelectionSettings => islands?.selection?.[island % islands.selection.length] ?? selection;

/** Those that are in force on some island, or the run's alone. */
export const selectionsIn = ({ selection, islands }: Selections): readonly SelectionSettings[] =>
  islands?.selection ?? [selection];

/** The strategies that weigh members under these settings, as one name. */
export const strategyNameOf = (settings: Selections): string =>
  [...new Set(selectionsIn(settings).map(({ strategy }) => strategy))].join('+');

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
  /** Left out where there are none. */
  readonly rules?: readonly Rule[];
}

export const isAsync = ({ evaluation }: Settings): boolean => evaluation?.async === true;

/** Otherwise another search takes over between the two. */
export const isSameSearch = (one: Settings, other: Settings): boolean =>
  one.algorithm === other.algorithm && isAsync(one) === isAsync(other);

/** Values by dotted path. */
type Assignments = Readonly<Record<string, unknown>>;

/** A swap that a run makes itself. */
export interface Rule {
  readonly when: Condition;
  readonly set: Assignments;
  /** Of the algorithm that it sets, if that is above 1. */
  readonly version?: number;
}

/** It has exactly one key. */
export interface Condition {
  readonly stagnation?: number;
  readonly improved?: true;
  readonly diversityBelow?: number;
  readonly helix?: 'mature' | 'half' | 'old' | number;
}

/** A change that is due after so many evaluations. Phases are in order of `at`, the first at 0. Of two at the same count, the later one holds. */
export interface Phase {
  readonly at: number;
  /** What changes as it begins. */
  readonly set?: Assignments;
  /** Those in force from then on, unless a rule has fired. */
  readonly settings: Settings;
}

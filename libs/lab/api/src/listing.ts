import type { Summary } from './summary';

/** By dotted path, with every default worked out. */
export type SettingValues = Readonly<Record<string, unknown>>;

/** What a run or a sweep is made of, for telling it from others. */
export interface Profile {
  /** A run's as its latest swap left them, with its problem's keys and its stop. Of a sweep, those that all cells share. */
  readonly settings: SettingValues;
  readonly sweep?: {
    /** The keys that the problems of all its cells share. */
    readonly problem: Partial<NonNullable<Summary['problem']>>;
    /** The levels of each thing that it varies. */
    readonly factors: Readonly<Record<string, readonly unknown[]>>;
    /** The rest of each cell's settings. */
    readonly cells: readonly SettingValues[];
  };
}

export interface Listed extends Summary {
  /** If it was asked for, and the history can be read. */
  readonly profile?: Profile;
}

export interface ListOptions {
  readonly profiles?: boolean;
  /** Only this run or sweep. */
  readonly run?: string;
}

import type { SettingValues, Story } from '@isoline/lab';
import type { Row } from '../views';

/** A row among others. */
export interface ListedRow extends Row {
  /** A sweep's factors, and then the settings in which the rows differ, each as `path = value`. */
  readonly settings: readonly string[];
}

export interface Listing {
  /** Runs and sweeps in the store. */
  readonly all: number;
  readonly matching: number;
  /** Where `rows` begin among those that match. */
  readonly from: number;
  readonly pageSize: number;
  readonly rows: readonly ListedRow[];
  /** What in the search no run could match. */
  readonly hint: string | null;
}

/** The runs that descend from one, each followed by its forks. */
export interface Family {
  readonly size: number;
  /** The run that the first was forked from, where that is a sweep's or has been deleted. */
  readonly origin: string | null;
  /** Of a large family, those around the run that was asked for. */
  readonly members: readonly (ListedRow & { readonly depth: number })[];
}

export interface Overlay {
  /** The paths of the settings in which the runs differ. */
  readonly differing: readonly string[];
  readonly runs: readonly {
    readonly row: Row;
    readonly settings: SettingValues;
    /** A sweep has none. */
    readonly story: Pick<Story, 'improvements' | 'objectives'> | null;
  }[];
}

/** As many as there are colours. */
export const MAX_OVERLAID = 8;

export interface Removal {
  readonly removed: readonly string[];
  /** Why each of the others is still there. */
  readonly failures: readonly string[];
}

// The API's tables, which the server sorts and pages.

export interface TableQuery {
  /** A column's key, after a minus sign for the descending order. Empty for the table's own order. */
  readonly sort: string;
  /** A group's key. Empty for all rows. */
  readonly group: string;
  /** From 1. */
  readonly page: number;
}

export type TableCell = number | string | null;

export interface TablePage {
  /** The one that it answers. */
  readonly query: TableQuery;
  readonly all: number;
  /** The rows of the chosen group, and where `rows` begin among them. */
  readonly matching: number;
  readonly from: number;
  /** That can be reached. */
  readonly pages: number;
  readonly groups: readonly {
    readonly key: string;
    readonly label: string;
    readonly count: number;
  }[];
  /** The first says which evaluation or run a row is. */
  readonly columns: readonly { readonly key: string; readonly heading: string }[];
  readonly rows: readonly (readonly TableCell[])[];
}

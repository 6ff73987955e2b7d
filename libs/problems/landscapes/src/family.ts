import type { Conflict, Direction, Landscape, Point, SearchSpace } from '@isoline/core';
import type * as z from 'zod/mini';
import type { Values, Variables } from './variables/schema';

/** How a genome stands to a problem's hard constraints. */
export interface Feasibility {
  readonly feasible: boolean;
  /** The count of hard constraints that it breaks. */
  readonly violation: number;
  /** Its fitness, without their penalties. */
  readonly softCost: number;
}

/** What a run needs to know of its problem in order to hold and replay genomes. It evaluates nothing. */
export interface Space extends SearchSpace {
  readonly direction: Direction;
  /** Where a genome stands for variables. Here a genome is its text. */
  readonly variables?: {
    readonly declared: Variables;
    /** A native point has no genome that a user would want to see. */
    readonly decode: (genome: string) => { genome?: string; variables: Values };
    /** On a native space: the same as `decode` gives, without the way through text. */
    readonly valuesOf?: (point: Point) => Values;
    /** Throws `InputError`, naming the variable, for values outside the space. */
    readonly encode: (values: Readonly<Record<string, unknown>>) => string;
  };
  /** A fitness that no genome beats, where one is known. A run stops there. */
  readonly optimum?: number;
  /** Where the fitness includes penalties for hard constraints, this takes it apart again. */
  readonly feasibilityOf?: (fitness: number) => Feasibility;
}

/** One `kind` of problem: its keys in a spec, and the landscapes that they name. */
export interface Family<Schema extends z.ZodMiniObject = z.ZodMiniObject, DataSummary = unknown> {
  readonly schema: Schema;
  conflict?(problem: z.infer<Schema>): Conflict | undefined;
  /**
   * For a problem with a `file`: checks the data, and returns the few plain values that `space` needs.
   * They are recorded with the problem, so that a run can be listed and replayed without its data.
   * Given a stored problem, it reads the data as that problem's run did.
   */
  inspectData?(problem: z.infer<Schema>, data: Uint8Array): DataSummary;
  /** For a problem with a table: the form of `reading`, the fact that says how the table was read. */
  readingSchema?(): z.ZodMiniType;
  space(problem: z.infer<Schema> & NoInfer<DataSummary>): Space;
  /** A genome's text as users see it, where that differs. Text that it has returned stays as it is. */
  display?(problem: z.infer<Schema> & NoInfer<DataSummary>, genome: string): string;
  /** `data` is the contents of the problem's `file`. A problem that is evaluated elsewhere has no landscape. */
  create?(
    problem: z.infer<Schema> & NoInfer<DataSummary>,
    seed: number,
    data: Uint8Array,
  ): Landscape;
}

export const defineFamily = <Schema extends z.ZodMiniObject, DataSummary = unknown>(
  family: Family<Schema, DataSummary>,
): Family<Schema, DataSummary> => family;

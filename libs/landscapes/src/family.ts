import type { Direction, Encoding, Landscape } from '@isoline/core';
import type * as z from 'zod/mini';

/** What a run needs to know of its problem in order to hold and replay genomes. It evaluates nothing. */
export interface Space {
  readonly encoding: Encoding;
  readonly loci: number;
  readonly direction: Direction;
}

/** A key of a problem that does not fit the others, and why. */
export interface Misfit {
  readonly key: string;
  readonly message: string;
}

/** One `kind` of problem: its keys in a spec, and the landscapes that they name. */
export interface Family<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  readonly schema: Schema;
  misfit?(problem: z.infer<Schema>): Misfit | undefined;
  space(problem: z.infer<Schema>): Space;
  create(problem: z.infer<Schema>, seed: number): Landscape;
}

export const defineFamily = <Schema extends z.ZodMiniObject>(
  family: Family<Schema>,
): Family<Schema> => family;

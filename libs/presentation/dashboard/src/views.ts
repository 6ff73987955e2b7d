// The API's responses. Each view has a bounded size, however large the run or the store.
import type { Direction, SelectionSettings } from '@isoline/core';
import type { Front, FrontPoint, Story, Summary } from '@isoline/lab';
import type { Section } from '@isoline/report';
import type { Measure } from '@isoline/statistics';

/** A summary without its unbounded parts: the best genome and the whole problem. */
export interface Row extends Omit<Summary, 'best' | 'problem'> {
  readonly best: number | null;
  readonly isInfeasible: boolean;
  /** The problem's kind; empty for a sweep. */
  readonly kind: string;
  readonly problem: string;
}

/** The panels that only some runs have. */
export type PanelName = 'front' | 'evaluations' | 'variables' | 'model' | 'lineage' | 'neutrality';

export interface RunView {
  readonly story: Story;
  readonly panels: readonly PanelName[];
  /** The best point, the failures and the workers, where the run has them. */
  readonly answer: readonly Section[];
  readonly islands?: Section;
  readonly spec: Section;
  /** Why the page may only watch and pause this run, if that is so. */
  readonly refusal: string | null;
}

export interface FrontView extends Omit<Front, 'points' | 'reference'> {
  readonly size: number;
  /** Of a large front, an even sample. */
  readonly points: readonly Pick<FrontPoint, 'evaluation' | 'objectives'>[];
}

/** The population at one evaluation. */
export interface Frame {
  readonly at: number;
  readonly generation: number | null;
  readonly direction: Direction;
  readonly selection: SelectionSettings;
  /** In a run with islands: the selection on each. */
  readonly islands?: readonly SelectionSettings[];
  readonly size: number;
  readonly eligible: number;
  /** Of the longest genome. */
  readonly loci: number;
  readonly cellKind: 'bits' | 'bases' | 'values';
  /** Whether the algorithm has a strategy. Without one all are eligible, the best first. */
  readonly isSelected: boolean;
  /** Island by island, the eligible first, and the heaviest of them first. Of a large population, an even sample in that order. */
  readonly members: readonly FrameMember[];
}

export interface FrameMember {
  /**
   * A digit for each locus, or for an even sample of them: the bit, plus 2 where it stands out.
   * A bit stands out against the majority's; among RBF-Gene's bases, a gene's start or stop does.
   * For values, the digit is the place on the coordinate's scale, from 0 to 9, and an inactive one is a space.
   */
  readonly cells: string;
  /** Null where its evaluation failed, and where there are several objectives. */
  readonly fitness: number | null;
  readonly objectives?: readonly number[];
  /** Where the problem has constraints. */
  readonly violation?: number;
  readonly bornAt: number;
  readonly island?: number;
  readonly isEligible: boolean;
  /** Null under a user's own strategy, which the dashboard never runs, and without one. */
  readonly weight: number | null;
}

export interface SweepView {
  readonly description: string;
  /** What the sweep varies, and which of those it is compared by. */
  readonly factors: readonly string[];
  readonly by: string | null;
  /** Those by which its runs can be compared, and the one in force. */
  readonly measures: readonly Measure[];
  readonly measure: Measure;
  readonly sections: readonly Section[];
}

/** What the page's forms offer. */
export interface FormOptions {
  readonly examples: readonly { readonly name: string; readonly text: string }[];
  readonly strategies: readonly string[];
  readonly samplers: readonly string[];
}

export interface Command {
  readonly verb: 'swap' | 'pause' | 'resume' | 'fork';
  /** Each as `path=value`. */
  readonly set?: readonly string[];
  /** Where a fork begins. */
  readonly at?: number;
}

/** The run to look at next, and what to tell the user. */
export interface CommandResult {
  readonly id: string;
  readonly message: string;
}

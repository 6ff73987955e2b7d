/** A birth beside the parent that it is nearer to. */
export interface Descent {
  readonly evaluation: number;
  /** Null where the evaluation failed, and where there are several objectives. */
  readonly fitness: number | null;
  readonly objectives?: readonly number[];
  /** With several objectives, a birth is better if it dominates its parent, and neutral if neither dominates. */
  readonly change: 'founder' | 'neutral' | 'better' | 'worse';
  /** To that parent. For bit strings, in bits. */
  readonly distance: number;
  readonly isCrossed: boolean;
  /** In a run with islands: where it was born. */
  readonly island?: number;
}

/** An ancestor's copy went to another island, and the line goes on from there. */
export interface Migration {
  /** The ancestor's. */
  readonly depth: number;
  /** How many had been made, and the generation that they completed. */
  readonly evaluation: number;
  readonly generation: number;
  readonly from: number;
  readonly to: number;
}

export interface Lineage {
  /** Of the whole line, listed or not. */
  readonly counts: {
    readonly neutral: number;
    readonly better: number;
    readonly worse: number;
    readonly migrations?: number;
  };
  /** From the founder to the best individual. `depth` counts births from the founder, so a gap in it shows what is left out. */
  readonly steps: readonly (Descent & { readonly depth: number })[];
  /** In a run with islands, in order. Of more than 2,000, the later ones are a sample. */
  readonly migrations?: readonly Migration[];
}

/** The time from one new best to the next. With several objectives, the fitness is the hypervolume. */
export interface Epoch {
  readonly fitness: number;
  /** The evaluation that began it. */
  readonly from: number;
  /** In evaluations. */
  readonly length: number;
  /** The Euclidean distance between the population's centroids at its two ends; null before there is a population. */
  readonly centroidTravel: number | null;
  /** The birth that ended it; null for the last. */
  readonly escape: Descent | null;
}

export interface Plateaus {
  /** How many epochs the run had. */
  readonly count: number;
  /** In order: all of them, or the 1,000 longest. */
  readonly epochs: readonly Epoch[];
}

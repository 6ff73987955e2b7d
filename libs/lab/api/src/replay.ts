import type { SelectionSettings } from '@isoline/core';
import type { Champion } from './summary';

/** After so many evaluations, or at the end of a generation (0 is the first population). With neither, the latest. */
export interface Moment {
  readonly at?: number;
  readonly generation?: number;
}

export interface Member extends Pick<
  Champion,
  'genome' | 'variables' | 'constraints' | 'feasible' | 'violation'
> {
  /** Null where its evaluation failed, and where there are several objectives. */
  readonly fitness: number | null;
  /** Where there are several, and its evaluation did not fail. */
  readonly objectives?: readonly number[];
  /** The evaluation at which it was born. */
  readonly bornAt: number;
  /** In a run with islands: where it lives, from 0. A migrant was born elsewhere. */
  readonly island?: number;
}

export interface Replay {
  readonly evaluations: number;
  /** The last complete generation, if there is one. */
  readonly generation: number | null;
  readonly algorithm: string;
  readonly selection: SelectionSettings;
  /** In a run with islands: the selection on each. */
  readonly islands?: readonly SelectionSettings[];
  readonly helixAge: number | null;
  readonly population: readonly Member[];
}

export interface Verdict {
  readonly ok: boolean;
  /** Worked out anew, up to the first difference. */
  readonly digest: string;
  /** `rerun` makes every birth again from the seed; `order` does so with the recorded answers, in their order of arrival; `fold` applies the recorded ones. */
  readonly method: 'rerun' | 'order' | 'fold';
  readonly firstDifference: {
    readonly sequence: number;
    readonly evaluation: number;
    readonly message: string;
  } | null;
}

import type { Settings } from '@isoline/algorithms';
import type { Status, Transition } from '@isoline/contracts';
import type { CommitBuilder, Entry, EventKind, History } from '@isoline/history';
import type { Problem } from '@isoline/landscapes';
import type { Trace } from '@isoline/observability';
import { foldInto, type State } from '@isoline/replay';
import type { Assignments, Check } from '@isoline/spec';

/** A problem, and the settings that are in force or planned for it. */
export interface PlannedWork {
  readonly problem: Problem;
  readonly settings: readonly Settings[];
}

export interface AmendOptions {
  /** The command that asks for it, and who gave that. */
  readonly request?: string;
  readonly by?: string;
  readonly check?: Check;
}

export type Role = 'strategy' | 'evaluator';

/** A run or a sweep in memory, with the commits that it has yet to hand over. It stores nothing itself. */
export abstract class Job<Own extends State = State> {
  /** Each event that it records changes its state, and nothing else does. */
  protected readonly fold: { state: Own };

  protected constructor(
    protected readonly builder: CommitBuilder,
    state: Own,
  ) {
    this.fold = foldInto(builder, state);
  }

  /** Set once there is nothing more to do. */
  abstract readonly stopReason: string | undefined;
  abstract readonly plannedWork: readonly PlannedWork[];
  /** Changes the plan from here on. Throws `InputError`, and changes nothing, if that cannot be. */
  abstract amend(set: Assignments, options?: AmendOptions): void;
  /** Ends it at its stop. */
  abstract finish(stored: () => Promise<History>): Promise<void>;
  abstract take(): Entry[];
  /** Records an event that ends its commit. */
  protected abstract decide(kind: EventKind): void;

  get state(): Own {
    return this.fold.state;
  }

  get status(): Status {
    return this.state.status;
  }

  get reason(): string {
    return this.state.reason;
  }

  /** Empty if it has none. A new one is stored with the next commit. */
  get trace(): Trace {
    return this.builder.standing.trace;
  }

  set trace(trace: Trace) {
    this.builder.standing.trace = trace;
  }

  hasApplied(command: string): boolean {
    return this.state.commands.some(({ id }) => id === command);
  }

  /** Of a user's strategy or evaluator, as it was last used here. */
  versionOf(role: Role, name: string): string | undefined {
    return this.state.versions[`${role} ${name}`];
  }

  /** Records who answers, if that is news. */
  consult(role: Role, name: string, version: string): void {
    if (this.versionOf(role, name) !== version)
      this.decide({ $case: 'consulted', value: { role, name, version } });
  }

  become(
    status: Status,
    reason = '',
    more: Partial<Pick<Transition, 'request' | 'by' | 'workers'>> = {},
  ): void {
    this.decide({ $case: 'transition', value: { status, reason, request: '', ...more } });
  }
}

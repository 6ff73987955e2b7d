import type { Status } from '@isoline/contracts';
import type { Entry, History } from '@isoline/history';
import type { Assignments, Check } from '@isoline/spec';

/** A run or a sweep in memory, with the commits that it has yet to hand over. It stores nothing itself. */
export interface Job {
  readonly status: Status;
  /** Why it has that status, if there is more to say. */
  readonly reason: string;
  /** Set once there is nothing more to do. */
  readonly stopReason: string | undefined;
  hasApplied(request: string): boolean;
  /** Changes the plan from here on. Throws `InputError`, and changes nothing, if that cannot be. */
  amend(set: Assignments, options?: { request?: string; check?: Check }): void;
  become(status: Status, reason?: string, options?: { request?: string }): void;
  /** Ends it at its stop. */
  finish(stored: () => Promise<History>): Promise<void>;
  take(): Entry[];
}

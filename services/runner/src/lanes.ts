import { sweepOf } from '@isoline/history';
import type { RunThread, ThreadJob } from './run-thread';

/** Of the looks that a runner takes within `RUNNER_STALL_MS`. */
export const STALLED_LOOKS = 10;
/** A step that lasts for so many looks is too long for the runs beside it. */
const SLOW_LOOKS = 3;
/** An idle thread is kept for so many looks. */
const IDLE_LOOKS = 300;

/** Jobs with the same lane share threads. */
export interface Lane {
  readonly name: string;
  /** Whether it may have several threads. */
  readonly isParallel: boolean;
  /** Whether jobs of several submissions meet in it. */
  readonly isShared: boolean;
}

/** Runs that go through the services stay together, so that they share calls. */
export const SERVICES_LANE: Lane = { name: 'services', isParallel: false, isShared: true };
/** A thread that is ended takes its calls with it, and those to a user's evaluator can have taken hours. */
export const EVALUATOR_LANE: Lane = { name: 'evaluator', isParallel: false, isShared: true };
export const INLINE_LANE: Lane = { name: 'inline', isParallel: true, isShared: true };

/** A sweep and its runs have threads of their own, so the system shares the cores between it and others. */
export const sweepLane = (id: string): Lane => ({
  name: `sweep ${sweepOf(id) ?? id}`,
  isParallel: true,
  isShared: false,
});
export const ownLane = (id: string): Lane => ({ name: id, isParallel: false, isShared: false });

export interface LaneJob extends ThreadJob {
  lane: Lane;
  /** Whether someone waits for it to stop, or it is gone. */
  mustStop(): Promise<boolean>;
}

type Thread = RunThread<LaneJob>;

/** A runner's threads. It chooses one for each job, and keeps a job's long steps from holding up others. */
export class Lanes {
  /** A thread without jobs is free for any lane. */
  private readonly threads = new Map<Thread, Lane>();

  constructor(
    private readonly createThread: () => Thread,
    private readonly maxParallel: number,
  ) {
    this.threads.set(createThread(), SERVICES_LANE);
  }

  threadFor(lane: Lane): Thread {
    const alive = [...this.threads.keys()].filter(({ hasEnded }) => !hasEnded);
    const busy = alive
      .filter((thread) => thread.jobs.size > 0 && this.threads.get(thread)!.name === lane.name)
      .sort((one, other) => one.jobs.size - other.jobs.size);
    if (busy.length >= (lane.isParallel ? this.maxParallel : 1)) return busy[0];
    const thread = alive.find(({ jobs }) => jobs.size === 0) ?? this.createThread();
    this.threads.set(thread, lane);
    return thread;
  }

  /** Called at even intervals. */
  look(): void {
    for (const [thread, lane] of this.threads) {
      thread.look();
      if (thread.idleLooks > IDLE_LOOKS && this.threads.size > 1) void thread.close();
      if (thread.hasEnded) this.threads.delete(thread);
      else if (thread.stalledLooks >= SLOW_LOOKS && lane.isShared) this.separate(thread);
    }
  }

  /** Ends each stalled thread in which a job must stop, since it would not hear of that before its step is over. */
  async stopStalled(): Promise<void> {
    for (const thread of this.threads.keys()) {
      if (thread.stalledLooks < SLOW_LOOKS) continue;
      const answers = await Promise.all([...thread.jobs.values()].map((job) => job.mustStop()));
      if (answers.includes(true) && !this.threads.get(thread)?.isShared) thread.terminate();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads.keys()].map((thread) => thread.close()));
  }

  /** A wrong guess only costs a thread: if the stall comes again, the next guess is another job. */
  private separate(thread: Thread): void {
    const job = thread.jobs.size === 1 ? [...thread.jobs.values()][0] : thread.latestJob;
    if (job) job.lane = ownLane(job.id);
    if (job && thread.jobs.size === 1) this.threads.set(thread, job.lane);
    else if (thread.stalledLooks >= STALLED_LOOKS) thread.terminate();
    else if (job) thread.interrupt(job);
  }
}

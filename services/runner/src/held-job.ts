import { retrying } from '@isoline/calls';
import { Status } from '@isoline/contracts';
import { IsolineError, messageOf, UnavailableError } from '@isoline/core';
import {
  type Command,
  DamageError,
  History,
  type LowSpaceError,
  NotFoundError,
  type Store,
  sweepOf,
} from '@isoline/history';
import type { LeasedWriter } from '@isoline/mongo-store';
import type { Trace } from '@isoline/observability';
import { isSweep, readState } from '@isoline/replay';
import { appendStatus, applyPauses, isPause } from '@isoline/runtime';
import {
  EVALUATOR_LANE,
  INLINE_LANE,
  type Lane,
  type LaneJob,
  type Lanes,
  ownLane,
  SERVICES_LANE,
  sweepLane,
} from './lanes';
import { type Append, COMMIT_MS, type DriveEnd } from './protocol';
import type { RunThread } from './run-thread';
import { MAX_LAPSES } from './trials';

const PARKED = 'It stays paused until it is resumed.';

const RELEASE_SECONDS = 15;

let tickets = 0;

/** A run or sweep whose lease this runner holds. The lease outlasts the threads that drive it. */
export class HeldJob implements LaneJob {
  readonly ticket = ++tickets;
  lane: Lane = SERVICES_LANE;
  isSweep = false;
  /** For a service. */
  isWaiting = false;
  /** It is on its way back to the queue. */
  isLeaving = false;
  /** Of the leases before this one, until the job has shown that it does not kill its runner. */
  lapses: number;
  /** Of the commits that are being stored. */
  appendTrace: Trace | undefined;
  private thread: RunThread<LaneJob> | undefined;
  private firstAppendAt: number | undefined;

  constructor(
    readonly store: Store,
    readonly id: string,
    readonly log: LeasedWriter,
    private readonly stopping: AbortSignal,
  ) {
    this.lapses = log.lapses;
  }

  /** Drives it until it stops or leaves, and releases its lease. Whatever would go wrong again fails it. */
  async drive(lanes: Lanes, launch: Trace | undefined): Promise<DriveEnd> {
    let release = () => this.log.release();
    try {
      return await this.driveThrough(lanes, launch);
    } catch (error) {
      if (error instanceof UnavailableError || error instanceof NotFoundError) throw error;
      const preface = error instanceof IsolineError ? '' : 'The run cannot go on: ';
      return await this.stop(Status.FAILED, preface + messageOf(error)).catch((cause: unknown) => {
        if (cause instanceof DamageError) release = () => this.log.abandon();
        throw cause;
      });
    } finally {
      // A lease that was left to lapse while MongoDB was away would count as a death.
      await retrying(RELEASE_SECONDS, release);
    }
  }

  leave(): void {
    this.isLeaving = true;
    this.thread?.interrupt(this);
  }

  async mustStop(): Promise<boolean> {
    const { store, id } = this;
    try {
      const [commands] = await Promise.all([store.commands(id), store.state(id)]);
      return this.stopping.aborted || commands.some(isPause);
    } catch (error) {
      return this.stopping.aborted || error instanceof NotFoundError;
    }
  }

  async append({ entries, isWaiting, trace }: Append): Promise<string | undefined> {
    const age = performance.now() - (this.firstAppendAt ??= performance.now());
    [this.isWaiting, this.appendTrace] = [isWaiting, trace];
    await this.log.append(entries);
    // A step that kills is made again by each runner, ever sooner after the last commit.
    if (this.lapses > 0 && age >= COMMIT_MS) {
      await this.log.forgetLapses();
      this.lapses = 0;
    }
    try {
      return void this.log.checkSpace();
    } catch (error) {
      return (error as LowSpaceError).message;
    }
  }

  acknowledge(command: Command): Promise<void> {
    return this.log.acknowledge(command);
  }

  private async driveThrough(lanes: Lanes, launch: Trace | undefined): Promise<DriveEnd> {
    if (this.lapses >= MAX_LAPSES)
      return this.stop(
        Status.PAUSED,
        `The run is parked: ${this.lapses} runners in a row died as they took it up. It may need more memory than a runner has. ${PARKED}`,
      );
    this.lane = await this.firstLane();
    while (!this.isLeaving) {
      const { lane } = this;
      const thread = (this.thread = lanes.threadFor(lane));
      this.firstAppendAt = undefined;
      const end = await thread.drive(this, launch);
      if (end && end.status !== Status.QUEUED) return end;
      if (end) continue;

      // What the thread had handed over is stored before the job is read again.
      await this.log.append([]);
      const { crash } = thread;
      if (crash && !crash.suspect) throw new UnavailableError(`A thread failed: ${crash.cause}`);
      if (crash?.suspect === this && lane.name === this.id)
        return this.stop(
          Status.PAUSED,
          `The run is parked: it ended the thread that it had to itself (${crash.cause}). ${PARKED}`,
        );
      if (crash?.suspect === this) this.lane = ownLane(this.id);
      if (await applyPauses(this)) return { status: Status.PAUSED, reason: '', trace: '' };
      await this.store.state(this.id);
    }
    return { status: Status.QUEUED, reason: '', trace: '' };
  }

  private async firstLane(): Promise<Lane> {
    if (sweepOf(this.id)) return sweepLane(this.id);
    const history = await History.open(this.store, this.id);
    if ((this.isSweep = await isSweep(history))) return sweepLane(this.id);
    const { problem, placement } = (await readState(history, await history.commit(0))).setup;
    if (problem.kind === 'service') return EVALUATOR_LANE;
    return placement === 'inline' ? INLINE_LANE : SERVICES_LANE;
  }

  private async stop(status: Status, reason: string): Promise<DriveEnd> {
    await appendStatus(this, status, { reason });
    return { status, reason, trace: '' };
  }
}

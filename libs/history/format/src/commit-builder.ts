import { BinaryWriter } from '@bufbuild/protobuf/wire';
import { Commit as CommitMessage, Payload, Standing, Status } from '@isoline/contracts';
import { type Commit, type Event, type EventKind, hashOf, steeringOf } from './commit';
import type { Entry } from './store';

/** One for all commits, so that its buffer grows once. */
const writer = new BinaryWriter();
const NO_BYTES = new Uint8Array();

export const encodePayload = (payload: Partial<Payload>): Uint8Array =>
  Payload.encode(
    {
      births: undefined,
      snapshot: undefined,
      data: NO_BYTES,
      checkpoint: NO_BYTES,
      archive: NO_BYTES,
      files: {},
      curves: [],
      ...payload,
    },
    writer,
  ).finish();

function steerersAfter(before: string[], event: Event): string[] {
  if (event.kind.$case === 'forked' || event.kind.$case === 'imported') return [];
  const steering = steeringOf(event);
  return steering ? [...new Set([...before, steering.by])] : before;
}

/** The growing end of a history. Commits wait here until they are taken. */
export class CommitBuilder {
  /** What the next commit will say. Its owner keeps it up to date. */
  standing: Standing = { ...Standing.decode(NO_BYTES), status: Status.QUEUED };
  format = 1;
  sequence = 0;
  /** Hears of each event before its commit is made. */
  onEvent: ((event: Event) => void) | undefined;
  private previous: Uint8Array = NO_BYTES;
  /** As the last commit had it. */
  private committed = this.standing;
  private events: Event[] = [];
  private entries: Entry[] = [];

  get hasEvents(): boolean {
    return this.events.length > 0;
  }

  /** Forgets what was not taken, and goes on from a stored commit. */
  continueFrom(commit: Commit): this {
    this.events = [];
    this.entries = [];
    this.standing = { ...commit.standing };
    this.committed = commit.standing;
    this.format = commit.format;
    this.sequence = commit.sequence + 1;
    this.previous = commit.hash;
    return this;
  }

  note(evaluation: number, kind: EventKind): void {
    const event = { evaluation, kind };
    this.events.push(event);
    this.onEvent?.(event);
  }

  /** Makes a commit of the events so far. A decision ends its commit. */
  commit(payload: Partial<Payload>, decision?: EventKind): void {
    const { standing, sequence, events } = this;
    if (decision) {
      this.note(standing.evaluations, decision);
      standing.decisionSequence = sequence;
      standing.steeredBy = steerersAfter(standing.steeredBy, events.at(-1)!);
    }
    this.committed = { ...standing };
    this.push(events, encodePayload(payload));
    this.events = [];
  }

  /** Commits one event that changes no state, ahead of all that is pending. */
  commitAhead(event: Event): void {
    this.push([event], NO_BYTES);
  }

  take(): Entry[] {
    return this.entries.splice(0);
  }

  private push(events: Event[], payload: Uint8Array): void {
    const { format, sequence, previous, committed: standing } = this;
    const commit = { format, sequence, previous, time: Date.now(), standing, events };
    const head = CommitMessage.encode(commit, writer).finish();
    this.entries.push({ head, payload });
    this.previous = hashOf(head);
    this.sequence++;
  }
}

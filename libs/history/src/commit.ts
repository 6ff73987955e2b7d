import { createHash } from 'node:crypto';
import type * as proto from '@isoline/contracts';

/** The version of everything stored: the messages, the edits, the digest. */
export const FORMAT = 1;

export type EventKind = NonNullable<proto.Event['kind']>;
export type Event = proto.Event & { kind: EventKind };

/** A decoded commit, with the hash that the next one must name. */
export interface Commit extends proto.Commit {
  standing: proto.Standing;
  events: Event[];
  hash: Uint8Array;
}

export const hashOf = (head: Uint8Array): Uint8Array => createHash('sha256').update(head).digest();

export const sameBytes = (one: Uint8Array, other: Uint8Array): boolean =>
  Buffer.compare(one, other) === 0;

import { createHash } from 'node:crypto';
import * as proto from '@isoline/contracts';
import { IsolineError } from '@isoline/core';
import { DamageError, decoding } from './errors';
import type { Entry } from './store';

/** The newest version of everything stored: the messages, the edits, the digest. */
const FORMAT = 2;

export type EventKind = NonNullable<proto.Event['kind']>;
export type Event = proto.Event & { kind: EventKind };

/** A decoded commit, with the hash that the next one must name. */
export interface Commit extends proto.Commit {
  standing: proto.Standing;
  events: Event[];
  hash: Uint8Array;
}

export interface Improvement {
  readonly evaluation: number;
  readonly fitness: number;
}

export const improvementsIn = ({ events }: Pick<proto.Commit, 'events'>): Improvement[] =>
  events.flatMap(({ evaluation, kind }) =>
    kind?.$case === 'improved' ? [{ evaluation, fitness: kind.value.fitness }] : [],
  );

export const firingsIn = ({
  events,
}: Pick<proto.Commit, 'events'>): { evaluation: number; rules: number[] }[] =>
  events.flatMap(({ evaluation, kind }) =>
    kind?.$case === 'fired' ? [{ evaluation, rules: kind.value.rules }] : [],
  );

/** What someone with a name did to a run that was already there. */
interface Steering {
  readonly at: number;
  readonly action: 'swap' | 'pause' | 'resume';
  readonly by: string;
}

export function steeringOf({ evaluation: at, kind }: Event): Steering | undefined {
  if ((kind.$case !== 'amended' && kind.$case !== 'transition') || !kind.value.by) return undefined;
  const { by } = kind.value;
  if (kind.$case === 'amended') return { at, action: 'swap', by };
  return { at, action: kind.value.status === proto.Status.PAUSED ? 'pause' : 'resume', by };
}

/** Of a sweep's runs. */
export const conclusionsIn = ({ events }: Commit): proto.Concluded[] =>
  events.flatMap(({ kind }) => (kind.$case === 'concluded' ? [kind.value] : []));

export const hashOf = (head: Uint8Array): Uint8Array => createHash('sha256').update(head).digest();

export const sameBytes = (one: Uint8Array, other: Uint8Array): boolean =>
  Buffer.compare(one, other) === 0;

export function decodeCommit(id: string, sequence: number, { head }: Entry): Commit {
  const commit = decoding(id, sequence, () => proto.Commit.decode(head));
  if (commit.format > FORMAT) {
    throw new IsolineError(
      `Run ${id} is in history format ${commit.format}, and this Isoline reads up to format ${FORMAT}. Upgrade Isoline.`,
    );
  }
  if (commit.sequence !== sequence)
    throw new DamageError(id, sequence, `commit ${commit.sequence} is in its place`);
  const { standing, events } = commit;
  if (!standing || events.some((event) => !event.kind))
    throw new DamageError(id, sequence, 'it is incomplete');
  return { ...commit, standing, events: events as Event[], hash: hashOf(head) };
}

export const isUnderWay = (status: proto.Status): boolean =>
  status === proto.Status.QUEUED || status === proto.Status.RUNNING;

export const hasEnded = (status: proto.Status): boolean =>
  status === proto.Status.FINISHED || status === proto.Status.FAILED;

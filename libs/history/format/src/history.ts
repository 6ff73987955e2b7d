import { Payload, type Standing } from '@isoline/contracts';
import {
  type Commit,
  decodeCommit,
  type Event,
  type Improvement,
  improvementsIn,
  sameBytes,
} from './commit';
import { DamageError, decoding } from './errors';
import type { Entry, Store } from './store';

/** A run's commits as they were when it was opened, decoded and checked. */
export class History {
  private readonly ends = new Map<number, Promise<Commit>>();

  private constructor(
    readonly store: Store,
    readonly id: string,
    readonly length: number,
    readonly hasWriter: boolean,
    readonly owner: string | undefined,
  ) {}

  static async open(store: Store, id: string): Promise<History> {
    const { length, hasWriter, owner } = await store.state(id);
    if (length === 0) throw new DamageError(id, 0, 'it is missing');
    return new History(store, id, length, hasWriter, owner);
  }

  /** The first commit and the last are wanted again and again, and are read once. */
  commit(sequence: number): Promise<Commit> {
    const commit =
      this.ends.get(sequence) ??
      this.page(sequence, sequence + 1, false).then(([entry]) =>
        decodeCommit(this.id, sequence, entry),
      );
    if (sequence === 0 || sequence === this.length - 1) this.ends.set(sequence, commit);
    return commit;
  }

  last(): Promise<Commit> {
    return this.commit(this.length - 1);
  }

  async payload(sequence: number): Promise<Payload> {
    return this.decodePayload(sequence, (await this.page(sequence, sequence + 1, true))[0]);
  }

  /** The commits after `after` (or from the first) and before `to`. Each must name the hash of the one before. */
  async *read(
    options: { after?: Commit; to?: number; payloads?: boolean } = {},
  ): AsyncGenerator<{ commit: Commit; entry: Entry }> {
    const { after, to = this.length, payloads = false } = options;
    let previous = after?.hash ?? new Uint8Array();
    for (let sequence = after ? after.sequence + 1 : 0; sequence < to;) {
      for (const entry of await this.page(sequence, to, payloads)) {
        const commit = decodeCommit(this.id, sequence, entry);
        if (!sameBytes(commit.previous, previous))
          throw new DamageError(this.id, sequence, 'the hash chain is broken');
        yield { commit, entry };
        previous = commit.hash;
        sequence++;
      }
    }
  }

  /** The last commit before the first whose standing passes a test. The first commit must fail it, and once passed it stays passed. */
  async lastBefore(test: (standing: Standing) => boolean): Promise<Commit> {
    let [low, high] = [1, this.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (test((await this.commit(middle)).standing)) high = middle;
      else low = middle + 1;
    }
    return this.commit(low - 1);
  }

  /** Each evaluation that was better than all before it, in order. */
  async *improvements(): AsyncGenerator<Improvement> {
    for await (const { commit } of this.read()) yield* improvementsIn(commit);
  }

  /** Every decision up to a commit, in order, found by following the standings back. */
  async decisions(upTo: Commit): Promise<Event[]> {
    const found: Event[] = [];
    for (let commit = upTo; ; commit = await this.commit(commit.sequence - 1)) {
      const { decisionSequence } = commit.standing;
      if (decisionSequence < commit.sequence) commit = await this.commit(decisionSequence);
      found.push(...commit.events.slice(-1));
      if (commit.sequence === 0) return found.reverse();
    }
  }

  decodePayload(sequence: number, entry: Entry): Payload {
    return this.decoding(sequence, () => Payload.decode(entry.payload));
  }

  decoding<Result>(sequence: number, decode: () => Result): Result {
    return decoding(this.id, sequence, decode);
  }

  private async page(from: number, to: number, payloads: boolean): Promise<Entry[]> {
    const entries = await this.store.read(this.id, from, to, payloads);
    if (entries.length === 0) throw new DamageError(this.id, from, 'it is missing');
    return entries;
  }
}

import { createHash } from 'node:crypto';
import type { Births } from '@isoline/contracts';
import type { Brood } from '@isoline/core';
import { VarintColumn } from './varints';

// A block ends with the birth that reaches either figure. Both are part of the digest's definition.
const BLOCK_BIRTHS = 8192;
const BLOCK_EDIT_BYTES = 1 << 18;

const START = { parents: 0, places: 0, edits: 0, count: 0 };

export const EMPTY_DIGEST: Uint8Array = new Uint8Array(32);

/**
 * The latest births, encoded. The digest is a hash chain over such blocks, and a block's bounds
 * follow from the births alone, so the digest does not depend on when commits are made.
 */
export class Block {
  private readonly parents = new VarintColumn();
  private readonly places = new VarintColumn();
  private readonly edits = new VarintColumn();
  private readonly fitness = new Float64Array(BLOCK_BIRTHS);
  private count = 0;
  /** How much of each column has been taken for commits. */
  private taken = START;

  /** @param chain The digest of all births before this block. */
  constructor(private chain: Uint8Array) {}

  /** Returns whether this birth fills the block. */
  add(brood: Brood, child: number): boolean {
    const { parents, places, edits } = this;
    parents.reserve(2);
    parents.push(brood.mothers[child] + 1);
    parents.push(brood.fathers[child] + 1);
    places.reserve(1);
    places.push((brood.places[child] << 2) | brood.closes[child]);

    const from = brood.editsAt[child];
    const to = brood.editsAt[child + 1];
    const { values } = brood.edits;
    edits.reserve(1 + to - from);
    edits.push(to - from);
    for (let edit = from; edit < to; edit++) edits.push(values[edit]);

    this.fitness[this.count++] = brood.fitness[child];
    return this.count === BLOCK_BIRTHS || edits.length >= BLOCK_EDIT_BYTES;
  }

  /** The births since the last take, as views that hold until the next `add`. */
  take(): Births {
    const births = this.since(this.taken);
    const { parents, places, edits, count } = this;
    this.taken = { parents: parents.length, places: places.length, edits: edits.length, count };
    return births;
  }

  digest(): Uint8Array {
    if (this.count === 0) return this.chain;
    const { parents, places, edits, fitness } = this.since(START);
    return createHash('sha256')
      .update(this.chain)
      .update(parents)
      .update(places)
      .update(edits)
      .update(fitness)
      .digest();
  }

  /** Begins the next block. */
  turn(): void {
    this.chain = this.digest();
    this.parents.length = this.places.length = this.edits.length = this.count = 0;
    this.taken = START;
  }

  private since(start: typeof START): Births {
    return {
      parents: this.parents.bytes.subarray(start.parents, this.parents.length),
      places: this.places.bytes.subarray(start.places, this.places.length),
      edits: this.edits.bytes.subarray(start.edits, this.edits.length),
      fitness: new Uint8Array(this.fitness.buffer, 8 * start.count, 8 * (this.count - start.count)),
    };
  }
}

import { doubled } from '../brood';

/**
 * For each candidate, the parent it was copied from and the words then changed, in order. An
 * incremental landscape follows these and reads nothing else. A word may be rewritten more than once.
 */
export class Rewrites {
  /** The row that each child was copied from, or `NOBODY` for a founder. */
  readonly bases: Int32Array;
  /** Child c's rewrites run from `at[c]` up to `at[c + 1]`. */
  readonly at: Int32Array;
  /** For each rewrite, the word's position in its row, its value before, and the bits that flip. */
  positions: Int32Array = new Int32Array(256);
  befores: Int32Array = new Int32Array(256);
  masks: Int32Array = new Int32Array(256);
  private length = 0;

  constructor(children: number) {
    this.bases = new Int32Array(children);
    this.at = new Int32Array(children + 1);
  }

  open(child: number): void {
    this.at[child] = this.length = 0;
  }

  add(position: number, before: number, mask: number): void {
    const { length } = this;
    if (length === this.masks.length) this.grow();
    this.positions[length] = position;
    this.befores[length] = before;
    this.masks[length] = mask;
    this.length = (length + +(mask !== 0)) | 0; // Drops an empty rewrite, without a branch.
  }

  close(child: number, base: number): void {
    this.bases[child] = base;
    this.at[child + 1] = this.length;
  }

  private grow(): void {
    this.positions = doubled(this.positions);
    this.befores = doubled(this.befores);
    this.masks = doubled(this.masks);
  }
}

import { createHash } from 'node:crypto';
import type { Births } from '@isoline/contracts';
import { Closes, type Moves, type Offspring } from '@isoline/core';
import { VarintColumn } from './varints';

// A block ends with the birth that reaches either figure. Both are part of the digest's definition.
const BLOCK_BIRTHS = 8192;
const BLOCK_EDITS = 1 << 16;

/** In the order in which they are hashed. The fitness, the constraints, the objectives and the moves follow. */
export const VARINT_COLUMNS = [
  'mothers',
  'fathers',
  'places',
  'closes',
  'editCounts',
  'edits',
] as const;

/** In the column of what births close: the step has moves. */
export const WITH_MOVES = 4;

export const EMPTY_DIGEST: Uint8Array = new Uint8Array(32);

/** So many doubles for each birth of a block. */
class ScoreColumn {
  private readonly values: Float64Array;

  constructor(private readonly width: number) {
    this.values = new Float64Array(BLOCK_BIRTHS * width);
  }

  /** From a birth on, takes the values of children `from` … `to − 1`. */
  set(birth: number, children: Float64Array, from: number, to: number): void {
    const { values, width } = this;
    const shift = (birth - from) * width;
    for (let at = from * width; at < to * width; at++) values[shift + at] = children[at];
  }

  bytes(from: number, to: number): Uint8Array {
    return new Uint8Array(this.values.buffer, 8 * this.width * from, 8 * this.width * (to - from));
  }
}

/**
 * The latest births, encoded. The digest is a hash chain over such blocks, and a block's bounds
 * follow from the births alone, so the digest does not depend on when commits are made.
 */
export class Block {
  private readonly mothers = new VarintColumn();
  private readonly fathers = new VarintColumn();
  private readonly places = new VarintColumn();
  private readonly closes = new VarintColumn();
  private readonly editCounts = new VarintColumn();
  private readonly edits = new VarintColumn();
  private readonly moves = new VarintColumn();
  private readonly fitness = new Float64Array(BLOCK_BIRTHS);
  private readonly constraints: ScoreColumn;
  private readonly objectives: ScoreColumn;
  private births = 0;
  private editsLeft = BLOCK_EDITS;
  private birthsTaken = 0;

  /** @param chain The digest of all births before this block. */
  constructor(
    private chain: Uint8Array,
    { constraintCount, objectiveCount }: Offspring,
  ) {
    this.constraints = new ScoreColumn(constraintCount);
    this.objectives = new ScoreColumn(objectiveCount);
  }

  get isFull(): boolean {
    return this.births === BLOCK_BIRTHS || this.editsLeft <= 0;
  }

  get lastFitness(): number {
    return this.fitness[this.births - 1];
  }

  /** Of children `from` … `to − 1`, up to which they belong in this block. */
  limit({ editsAt }: Offspring, from: number, to: number): number {
    let end = Math.min(to, from + BLOCK_BIRTHS - this.births);
    while (editsAt[end - 1] - editsAt[from] >= this.editsLeft) end--;
    return end;
  }

  add(offspring: Offspring, from: number, to: number): void {
    const { editsAt, fitness } = offspring;
    this.mothers.push(offspring.mothers, from, to, 1);
    this.fathers.push(offspring.fathers, from, to, 1);
    this.places.push(offspring.places, from, to, 1);
    this.closes.push(offspring.closes, from, to, 0);
    this.editCounts.push(offspring.editCounts, from, to, 0);
    this.edits.push(offspring.edits.values, editsAt[from], editsAt[to], 0);
    if (offspring.moves.length > 0 && offspring.closes[to - 1] !== Closes.Nothing)
      this.addMoves(offspring.moves);
    const shift = this.births - from;
    for (let child = from; child < to; child++) this.fitness[shift + child] = fitness[child];
    if (offspring.constraintCount + offspring.objectiveCount > 0) {
      this.constraints.set(this.births, offspring.constraints, from, to);
      this.objectives.set(this.births, offspring.objectives, from, to);
    }
    this.births += to - from;
    this.editsLeft -= editsAt[to] - editsAt[from];
  }

  /** The births since the last take, as views that hold until the next `add`. */
  take(): Births {
    const columns = Object.fromEntries(VARINT_COLUMNS.map((name) => [name, this[name].take()]));
    const fitness = this.fitnessFrom(this.birthsTaken);
    const constraints = this.constraints.bytes(this.birthsTaken, this.births);
    const objectives = this.objectives.bytes(this.birthsTaken, this.births);
    this.birthsTaken = this.births;
    return { ...columns, fitness, constraints, objectives, moves: this.moves.take() } as Births;
  }

  /** @param more Births of the same block that are still to come. */
  digest(more?: Births): Uint8Array {
    if (this.births === 0 && !more) return this.chain;
    const hash = createHash('sha256').update(this.chain);
    for (const name of VARINT_COLUMNS) hash.update(this[name].all()).update(more?.[name] ?? '');
    return hash
      .update(this.fitnessFrom(0))
      .update(more?.fitness ?? '')
      .update(this.constraints.bytes(0, this.births))
      .update(more?.constraints ?? '')
      .update(this.objectives.bytes(0, this.births))
      .update(more?.objectives ?? '')
      .update(this.moves.all())
      .update(more?.moves ?? '')
      .digest();
  }

  /** Begins the next block, given this one's digest. */
  restart(digest: Uint8Array): void {
    this.chain = digest;
    for (const name of VARINT_COLUMNS) this[name].clear();
    this.moves.clear();
    this.births = this.birthsTaken = 0;
    this.editsLeft = BLOCK_EDITS;
  }

  private addMoves({ values, length }: Moves): void {
    this.closes.flagLast(WITH_MOVES);
    this.moves.push(Int32Array.of(length >> 1), 0, 1, 0);
    this.moves.push(values, 0, length, 0);
  }

  private fitnessFrom(birth: number): Uint8Array {
    return new Uint8Array(this.fitness.buffer, 8 * birth, 8 * (this.births - birth));
  }
}

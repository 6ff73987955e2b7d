/** In place of a member: a founder has no parent, a clone no father, and a child that is turned down no place. */
export const NOBODY = -1;

/** The merit of a failed evaluation. It is finite, so that sums and strategies need not know of it. */
export const FAILED = -Number.MAX_VALUE;

/** The nearest value that is finite, and no failed evaluation's in either direction. */
export const finite = (value: number): number =>
  Math.sign(value) * Math.min(Math.abs(value), 1.7976931348623155e308);

/** What a birth completes. Children take their places when their step closes. */
export const Closes = { Nothing: 0, Step: 1, Generation: 2 } as const;

/** A growing list of 32-bit integers. The meaning of a child's edits belongs to its encoding. */
export class Edits {
  values: Int32Array = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.values = doubled(this.values);
    this.values[this.length++] = value;
  }
}

export function doubled(values: Int32Array): Int32Array {
  const longer = new Int32Array(2 * values.length);
  longer.set(values);
  return longer;
}

/**
 * What a step closes with, beside its births: in pairs, a source and the place that it goes to. The
 * children take their places first, and then the members are copied, in order.
 */
export class Moves extends Edits {
  /** Gives a child of the step its place late, as (μ+λ) survival must. It overrides the place that it was born with. */
  placeChild(child: number, place: number): void {
    this.push(2 * child + 1);
    this.push(place);
  }

  /** Puts a copy of a member in another place, as migration does. */
  copyMember(member: number, place: number): void {
    this.push(2 * member);
    this.push(place);
  }

  forEachChild(visit: (child: number, place: number) => void): void {
    const { values, length } = this;
    for (let at = 0; at < length; at += 2)
      if ((values[at] & 1) === 1) visit(values[at] >>> 1, values[at + 1]);
  }

  forEachMember(visit: (member: number, place: number) => void): void {
    const { values, length } = this;
    for (let at = 0; at < length; at += 2)
      if ((values[at] & 1) === 0) visit(values[at] >>> 1, values[at + 1]);
  }
}

/**
 * The children of one step, in columns, numbered from 0. A step may be proposed in parts:
 * children `from` to `to − 1` are the present candidates, and only they have edits.
 */
export class Offspring {
  from = 0;
  to = 0;
  /** The parents, by their places in the population. */
  readonly mothers: Int32Array;
  readonly fathers: Int32Array;
  /** The place that each child takes. */
  readonly places: Int32Array;
  readonly closes: Int32Array;
  readonly fitness: Float64Array;
  /** `constraintCount` values for each child. */
  readonly constraints: Float64Array;
  /** `objectiveCount` values for each child, as measured. Its fitness then says only whether it failed, and is otherwise 0. */
  readonly objectives: Float64Array;
  readonly edits = new Edits();
  /** Child c's edits run from `editsAt[c]` up to `editsAt[c + 1]`. */
  readonly editsAt: Int32Array;
  readonly editCounts: Int32Array;
  /** A search adds them as it accepts the candidate that closes the step. */
  readonly moves = new Moves();

  constructor(
    readonly capacity: number,
    readonly constraintCount = 0,
    /** 0 where there is just the fitness. */
    readonly objectiveCount = 0,
  ) {
    this.objectives = new Float64Array(capacity * objectiveCount);
    this.constraints = new Float64Array(capacity * constraintCount);
    this.mothers = new Int32Array(capacity);
    this.fathers = new Int32Array(capacity);
    this.places = new Int32Array(capacity);
    this.closes = new Int32Array(capacity);
    this.fitness = new Float64Array(capacity);
    this.editsAt = new Int32Array(capacity + 1);
    this.editCounts = new Int32Array(capacity);
  }

  /** A view of the constraints of children `from` … `to − 1`. */
  constraintsOf(from: number, to = from + 1): Float64Array {
    return this.constraints.subarray(from * this.constraintCount, to * this.constraintCount);
  }

  /** Likewise. */
  objectivesOf(from: number, to = from + 1): Float64Array {
    return this.objectives.subarray(from * this.objectiveCount, to * this.objectiveCount);
  }

  /** Drops the candidates. The next one will be child `from`. */
  open(from: number): void {
    this.from = this.to = from;
    this.editsAt[from] = this.edits.length = this.moves.length = 0;
  }

  /** The place that each of the step's children takes, once the moves are counted. */
  finalPlaces(): Int32Array {
    const places = this.places.slice(0, this.to);
    this.moves.forEachChild((child, place) => (places[child] = place));
    return places;
  }

  /** Adds the candidate whose edits were pushed last. */
  add(mother: number, father: number): void {
    const child = this.to++;
    this.mothers[child] = mother;
    this.fathers[child] = father;
    this.editsAt[child + 1] = this.edits.length;
    this.editCounts[child] = this.edits.length - this.editsAt[child];
  }
}

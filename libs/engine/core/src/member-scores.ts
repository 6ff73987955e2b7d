import { orderFeasibleFirst } from './feasibility';
import { FAILED, type Offspring } from './offspring';
import { ParetoSorter } from './pareto/sorting';
import { type Score, scoreOf, violationOf } from './score';

/** Scores by place, in columns, for a run in which a score is more than a merit. A place that is empty counts as failed. */
export class MemberScores {
  readonly merit: Float64Array;
  readonly violations: Float64Array;
  readonly constraints: Float64Array;
  /** Oriented so that larger is better. */
  readonly objectives: Float64Array;
  private sorter: ParetoSorter | undefined;

  /** @param signs Of the objectives. */
  constructor(
    size: number,
    private readonly constraintCount: number,
    private readonly signs: Float64Array,
  ) {
    this.merit = new Float64Array(size).fill(FAILED);
    this.violations = new Float64Array(size).fill(Infinity);
    this.constraints = new Float64Array(size * constraintCount);
    this.objectives = new Float64Array(size * signs.length);
  }

  get(place: number): Score {
    return scoreOf(
      this.merit[place],
      rowOf(this.constraints, this.constraintCount, place),
      rowOf(this.objectives, this.signs.length, place),
    );
  }

  set(place: number, { merit, violation, constraints, objectives }: Score): void {
    this.merit[place] = merit;
    this.violations[place] = violation;
    this.constraints.set(constraints, place * this.constraintCount);
    this.objectives.set(objectives, place * this.signs.length);
  }

  /** Takes over as many of a larger population's scores as it has places, from the place `first` on. */
  load(all: MemberScores, first: number): this {
    const { length } = this.merit;
    for (const name of ['merit', 'violations', 'constraints', 'objectives'] as const) {
      const width = this[name].length / length;
      this[name].set(all[name].subarray(first * width, (first + length) * width));
    }
    return this;
  }

  /** Gives a place the score of a child, whose fitness times `sign` is its merit. */
  setFrom(place: number, offspring: Offspring, child: number, sign: number): void {
    const { constraints, objectives, constraintCount: count, signs } = this;
    const merit = (this.merit[place] = sign * offspring.fitness[child]);
    this.violations[place] = violationOf(merit, offspring.constraints, child * count, count);
    for (let index = 0; index < count; index++)
      constraints[place * count + index] = offspring.constraints[child * count + index];
    for (let index = 0; index < signs.length; index++)
      objectives[place * signs.length + index] =
        signs[index] * offspring.objectives[child * signs.length + index] + 0;
  }

  /** Whether a child has the fitness and the objectives of the member in a place. */
  isAsFit(place: number, offspring: Offspring, child: number, sign: number): boolean {
    const { objectives, signs } = this;
    for (let index = 0; index < signs.length; index++) {
      const own = signs[index] * offspring.objectives[child * signs.length + index];
      if (own !== objectives[place * signs.length + index]) return false;
    }
    return sign * offspring.fitness[child] === this.merit[place];
  }

  /** Writes the order that selection and replacement read: feasibility first, and then the merit, or the front and the crowding. */
  writeOrder(order: Float64Array): void {
    const { merit, violations, objectives, signs } = this;
    if (signs.length === 0) return orderFeasibleFirst(merit, violations, order);
    this.sorter ??= new ParetoSorter(merit.length, signs.length);
    this.sorter.order(objectives, violations, order);
  }
}

const rowOf = (values: Float64Array, width: number, row: number): Float64Array | undefined =>
  width === 0 ? undefined : values.slice(row * width, (row + 1) * width);

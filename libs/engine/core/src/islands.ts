import type { Genomes } from './encoding';
import { CentroidDistances, Ranks, type Replacement } from './measures';
import { MemberScores } from './member-scores';
import type { Members, SearchView } from './members';
import { NOBODY } from './offspring';

export const MAX_ISLANDS = 1000;

type Divided = Pick<SearchView, 'size' | 'islandCount'>;

/** Each island's places: the first, and the one after the last. Their sizes differ by 1 at most. */
export const islandRanges = ({ size, islandCount }: Divided): [first: number, end: number][] =>
  Array.from({ length: islandCount }, (_, island) => [
    Math.ceil((island * size) / islandCount),
    Math.ceil(((island + 1) * size) / islandCount),
  ]);

/** The island that holds a place, as a key for plain values. Nothing in a run without islands. */
export const islandAt = ({ size, islandCount }: Divided, place: number): { island?: number } =>
  islandCount > 1 ? { island: Math.floor((place * islandCount) / size) } : {};

/** The island on which a child of the present step is born. A founder that gets no place has none. */
export function islandOfChild(population: SearchView, child: number): { island?: number } {
  const { mothers, places } = population.offspring;
  const place = mothers[child] === NOBODY ? places[child] : mothers[child];
  return place === NOBODY ? {} : islandAt(population, place);
}

/**
 * A range of a population's places, as a population of its own: its members count from 0, and its order
 * and its measures know of nobody else. It shows the step in which it was last refreshed.
 */
export class Island implements Members {
  readonly size: number;
  readonly genomes: Genomes;
  readonly rows: Int32Array;
  readonly merit: Float64Array;
  readonly objectives: Float64Array;
  readonly violations: Float64Array;
  readonly bornAt: Float64Array;
  stepStart = -1;
  /** Where a plan of the step puts the island's children, by its own count of places. */
  readonly offspring: { readonly places: Int32Array };

  /** Where the order is more than the merits: room in which to work it out. */
  private readonly scores: MemberScores | undefined;
  private steps = 0;
  private readonly replacement: Replacement = { place: NOBODY, formerRow: 0, formerMerit: 0.5 };
  private nextReplaced = NOBODY;
  private distances?: CentroidDistances;
  private ranking?: Ranks;

  constructor(
    private readonly population: SearchView,
    readonly first: number,
    end: number,
  ) {
    const { scores, signs, offspring } = population;
    this.size = end - first;
    this.offspring = { places: new Int32Array(this.size) };
    this.genomes = population.genomes;
    this.rows = population.rows.subarray(first, end);
    this.bornAt = population.bornAt.subarray(first, end);
    this.objectives = population.objectives.subarray(first * signs.length, end * signs.length);
    this.violations = population.violations.subarray(first, end);
    this.scores = scores && new MemberScores(this.size, offspring.constraintCount, signs);
    this.merit = scores ? new Float64Array(this.size) : population.merit.subarray(first, end);
  }

  /** To be called in each step, before anything is read. */
  refresh(): void {
    const { population, scores } = this;
    if (this.stepStart === population.stepStart) return;
    this.stepStart = population.stepStart;
    this.steps++;
    this.replacement.place = scores ? NOBODY : this.nextReplaced;
    this.nextReplaced = NOBODY;
    scores?.load(population.scores!, this.first).writeOrder(this.merit);
  }

  /** Names the only member that the present step will replace, or `NOBODY` if it does anything else. The measures then follow in one pass. */
  expectReplacement(member: number): void {
    const { replacement } = this;
    replacement.place = NOBODY;
    this.nextReplaced = member;
    if (member === NOBODY) return;
    replacement.formerRow = this.rows[member];
    replacement.formerMerit = this.merit[member];
  }

  /**
   * What `merit` will be once the present step has closed.
   * @param childAt For each place of the population, the child that takes it, or `NOBODY`.
   */
  orderAfter(childAt: Int32Array): Float64Array {
    const { offspring, sign } = this.population;
    const order = this.merit.slice();
    const scores = this.scores?.load(this.population.scores!, this.first);
    for (let member = 0; member < order.length; member++) {
      const child = childAt[this.first + member];
      if (child === NOBODY) continue;
      if (scores) scores.setFrom(member, offspring, child, sign);
      else order[member] = sign * offspring.fitness[child];
    }
    scores?.writeOrder(order);
    return order;
  }

  topMerit(): number {
    const { merit } = this;
    let top = -Infinity;
    for (let member = 0; member < merit.length; member++)
      if (merit[member] > top) top = merit[member];
    return top;
  }

  squaredDistancesToCentroid(): Float64Array {
    return (this.distances ??= new CentroidDistances(this)).at(this.steps, this.replacement);
  }

  ranks(): Float64Array {
    return (this.ranking ??= new Ranks(this)).at(this.steps, this.replacement);
  }
}

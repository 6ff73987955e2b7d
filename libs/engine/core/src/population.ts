import { Archive } from './archive';
import { asPoints, type Encoding, type Genomes, type Helix } from './encoding';

import { CentroidDistances, Ranks, type Replacement } from './measures';
import { MemberScores } from './member-scores';
import type { SearchView } from './members';
import { Closes, FAILED, NOBODY, Offspring } from './offspring';
import { ParetoFront } from './pareto/front';
import { type Objective, orient, signsOf } from './pareto/objectives';
import { compareScores, type Direction, type Score, scoreOf, violationOf } from './score';

export interface PopulationOptions {
  readonly helix?: boolean;
  readonly constraints?: number;
  readonly objectives?: readonly Objective[];
  readonly reference?: readonly number[];
  /** The most children in a step. Default: as many as there are members, or `MAX_BATCH` for a lone individual. */
  readonly capacity?: number;
  /** Whether it keeps an archive. */
  readonly distinct?: boolean;
  readonly islands?: number;
}
export const MAX_BATCH = 1024;

/**
 * The fold of a run's births: the members, the children of the step under way, and the best ever
 * seen.
 */
export class Population<G extends Genomes = Genomes> implements SearchView {
  readonly genomes: G;
  readonly helix: Helix | undefined;
  readonly rows: Int32Array;
  readonly merit: Float64Array;
  readonly bornAt: Float64Array;
  readonly offspring: Offspring;
  /** The row of each child in the offspring. A child and the member it replaces trade rows. */
  readonly childRows: Int32Array;
  readonly archive: Archive | undefined;
  readonly objectives: Float64Array;
  readonly violations: Float64Array;
  /** With several objectives: those of the births that no other has dominated. */
  readonly front: ParetoFront | undefined;
  readonly scores: MemberScores | undefined;
  readonly islandCount: number;
  /** The objectives of the latest birth, oriented. */
  private readonly newcomer: number[];

  waiting = 0;

  evaluations = 0;
  /** Of the births whose steps have closed, those exactly as fit as their mothers. */
  neutralBirths = 0;
  /** The last complete generation: 0 is the first population, and −1 comes before it. */
  generation = -1;

  generationAt = 0;

  /**
   * The best ever seen is kept apart, since the population can lose it. With several objectives it is the
   * latest birth that advanced the front, and its merit is the hypervolume that it brought the front to.
   */
  readonly bestRow: number;
  bestScore = scoreOf(FAILED);
  /** Of the best feasible individual: what targets and curves measure. */
  bestMerit = FAILED;
  bestAt = 0;

  /** Each hears that a move has copied a member to a place, whose row now holds another genome. */
  readonly copyListeners: ((member: number, place: number) => void)[] = [];

  readonly sign: number;
  /** Of the objectives. */
  readonly signs: Float64Array;
  private top = -Infinity;
  private topIsCertain = false;
  private steps = 0;
  private readonly replacement: Replacement = { place: NOBODY, formerRow: 0, formerMerit: 0.5 };
  private distances?: CentroidDistances;
  private ranking?: Ranks;

  constructor(
    encoding: Encoding<G>,
    readonly size: number,
    direction: Direction,
    {
      helix,
      constraints = 0,
      objectives = [],
      reference,
      capacity = size === 1 ? MAX_BATCH : size,
      distinct,
      islands = 1,
    }: PopulationOptions = {},
  ) {
    this.islandCount = islands;
    this.genomes = encoding(size + capacity + 1);
    this.helix = helix ? this.genomes.createHelix?.() : undefined;
    const count = objectives.length;
    this.signs = signsOf(objectives);
    this.archive = distinct
      ? new Archive(asPoints(this.genomes).domain, constraints, count)
      : undefined;
    this.scores =
      constraints + count > 0 ? new MemberScores(size, constraints, this.signs) : undefined;
    this.objectives = this.scores?.objectives ?? new Float64Array();
    this.violations = this.scores?.violations ?? new Float64Array();
    this.front =
      count > 0
        ? new ParetoFront(count, reference && [...orient(reference, this.signs)])
        : undefined;
    this.newcomer = objectives.map(() => NaN);
    this.rows = new Int32Array(size).map((_, place) => place);
    this.childRows = new Int32Array(capacity).map((_, child) => size + child);
    this.bestRow = size + capacity;
    this.merit = new Float64Array(size);
    this.bornAt = new Float64Array(size);
    this.offspring = new Offspring(capacity, constraints, count);
    this.sign = direction === 'maximize' ? 1 : -1;
  }

  get stepStart(): number {
    return this.evaluations - this.waiting;
  }

  get isFounded(): boolean {
    return this.generation >= 0;
  }

  /** With a hidden strand: the share of the members' bits in which the two strands agree. */
  helixAge(): number | undefined {
    return this.isFounded ? this.helix?.age(this.rows) : this.helix && 0;
  }

  fitness(member: number): number {
    return this.sign * (this.scores ?? this).merit[member];
  }

  memberScore(member: number): Score {
    return this.scores ? this.scores.get(member) : scoreOf(this.merit[member]);
  }

  childScore(child: number): Score {
    const { offspring, sign, signs } = this;
    const objectives = signs.length > 0 ? new Float64Array(signs.length) : undefined;
    for (let at = 0; at < signs.length; at++)
      objectives![at] = signs[at] * offspring.objectives[child * signs.length + at] + 0;
    return scoreOf(
      sign * offspring.fitness[child],
      offspring.constraintCount > 0 ? offspring.constraintsOf(child).slice() : undefined,
      objectives,
    );
  }

  /** Gives the members of a new population their scores, as a snapshot has them. */
  loadScores(scores: readonly Score[]): void {
    scores.forEach((score, member) =>
      this.scores ? this.scores.set(member, score) : (this.merit[member] = score.merit),
    );
    this.scores?.writeOrder(this.merit);
  }

  /** Its genome is in `bestRow`. */
  setBest(score: Score, evaluation: number): void {
    this.bestScore = score;
    this.bestAt = evaluation;
    if (score.violation === 0 && this.front?.isReferenceFixed !== false)
      this.bestMerit = score.merit;
  }

  topMerit(): number {
    if (!this.topIsCertain) {
      // No member is above the former top, so the scan ends at the first one that equals it.
      const { merit, size } = this;
      const ceiling = this.top === -Infinity ? Infinity : this.top;
      let top = -Infinity;
      for (let member = 0; member < size && top < ceiling; member++) {
        if (merit[member] > top) top = merit[member];
      }
      this.top = top;
      this.topIsCertain = true;
    }
    return this.top;
  }

  squaredDistancesToCentroid(): Float64Array {
    return (this.distances ??= new CentroidDistances(this)).at(this.steps, this.replacement);
  }

  ranks(): Float64Array {
    return (this.ranking ??= new Ranks(this)).at(this.steps, this.replacement);
  }

  /** Gives the offspring's candidates their genomes. */
  applyEdits(): void {
    this.replacement.place = NOBODY;
    this.genomes.applyEdits(this);
    this.helix?.applyEdits(this);
  }

  /**
   * Counts the next candidates as born, each with its fitness and its place: those before `to`, or
   * fewer if one is the best so far. Returns the number of the first that is not.
   */
  admit(to: number): number {
    if (this.scores ?? this.archive) return this.admitScored(to);
    const { sign, bestMerit, waiting } = this;
    const { fitness, closes } = this.offspring;
    let last = waiting;
    while (last < to - 1 && sign * fitness[last] <= bestMerit) last++;
    this.waiting = last + 1;
    this.evaluations += last + 1 - waiting;
    if (sign * fitness[last] > bestMerit) this.recordBest(last);
    if (closes[last] !== Closes.Nothing) this.closeStep();
    return last + 1;
  }

  /** As `admit`, where a birth is more than its fitness. */
  private admitScored(to: number): number {
    const { archive, front, childRows, offspring } = this;
    let child: number;
    let isBest: boolean;
    do {
      child = this.waiting++;
      this.evaluations++;
      archive?.add(asPoints(this.genomes).read(childRows[child]), this.childScore(child));
      isBest = front
        ? this.addToFront(front, child)
        : compareScores(this.childScore(child), this.bestScore) < 0;
    } while (!isBest && child + 1 < to);
    if (isBest) this.recordBest(child);
    if (offspring.closes[child] !== Closes.Nothing) this.closeStep();
    return child + 1;
  }

  /** Returns whether the child is progress. Until one is feasible, a smaller violation is. */
  private addToFront(front: ParetoFront, child: number): boolean {
    const { offspring, signs, newcomer } = this;
    const { fitness, constraints, constraintCount: count, objectives } = offspring;
    const violation = violationOf(fitness[child], constraints, child * count, count);
    if (violation > 0) return violation < this.bestScore.violation;
    for (let at = 0; at < signs.length; at++)
      newcomer[at] = signs[at] * objectives[child * signs.length + at] + 0;
    return front.add(newcomer);
  }

  private recordBest(child: number): void {
    const { front, evaluations } = this;
    const score = this.childScore(child);
    this.setBest(front ? { ...score, merit: front.hypervolume } : score, evaluations);
    this.genomes.copy(this.bestRow, this.childRows[child]);
  }

  private closeStep(): void {
    const { offspring } = this;
    if (offspring.moves.length === 0) return this.placeChildren(offspring.places);
    this.placeChildren(offspring.finalPlaces());
    this.copyMembers();
  }

  private placeChildren(places: Int32Array): void {
    const { rows, childRows, merit, bornAt, waiting, replacement, sign } = this;
    const { mothers, fitness, closes } = this.offspring;
    const first = this.evaluations - waiting + 1;
    replacement.place = waiting === 1 ? places[0] : NOBODY;
    if (replacement.place !== NOBODY) {
      replacement.formerRow = rows[places[0]];
      replacement.formerMerit = merit[places[0]];
    }
    if (this.isFounded) {
      const { scores } = this;
      let neutral = 0;
      for (let child = 0; child < waiting; child++)
        neutral += scores
          ? +scores.isAsFit(mothers[child], this.offspring, child, sign)
          : +(sign * fitness[child] === merit[mothers[child]]);
      this.neutralBirths += neutral;
    }

    let topChild = -Infinity;
    for (let child = 0; child < waiting; child++) {
      const place = places[child];
      if (place === NOBODY) continue;
      const row = rows[place];
      rows[place] = childRows[child];
      childRows[child] = row;
      merit[place] = sign * fitness[child];
      bornAt[place] = first + child;
      if (merit[place] > topChild) topChild = merit[place];
    }
    if (this.top !== -Infinity && topChild >= this.top) {
      this.top = topChild;
      // Of several children, the best may have lost its place to a later one.
      this.topIsCertain = waiting === 1;
    } else if (waiting > 1 || replacement.formerMerit === this.top) {
      this.topIsCertain = false;
    }

    if (this.scores) this.placeScores(this.scores, places);
    if (closes[waiting - 1] === Closes.Generation) {
      this.generation++;
      this.generationAt = this.evaluations;
    }
    this.waiting = 0;
    this.steps++;
  }

  private placeScores(scores: MemberScores, places: Int32Array): void {
    for (let child = 0; child < this.waiting; child++)
      if (places[child] !== NOBODY) scores.setFrom(places[child], this.offspring, child, this.sign);
    this.reorder();
  }

  /** A copy is the same individual, born when its original was. */
  private copyMembers(): void {
    const { rows, merit, bornAt, scores } = this;
    let copies = 0;
    this.offspring.moves.forEachMember((member, place) => {
      this.genomes.copy(rows[place], rows[member]);
      this.helix?.copy(rows[place], rows[member]);
      merit[place] = merit[member];
      bornAt[place] = bornAt[member];
      scores?.set(place, scores.get(member));
      for (const listener of this.copyListeners) listener(member, place);
      copies++;
    });
    if (copies > 0) this.reorder();
  }

  /** Forgets what was known of the order. Where scores are more than merits, one newcomer can shift every other member in it. */
  private reorder(): void {
    this.scores?.writeOrder(this.merit);
    this.top = -Infinity;
    this.topIsCertain = false;
    this.replacement.place = NOBODY;
  }
}

export const MAX_MEMBERS = 1_000_000;

import { Archive } from './archive';
import { asPoints, type Encoding, type Genomes, type Helix } from './encoding';
import { orderFeasibleFirst } from './feasibility';
import { CentroidDistances, Ranks, type Replacement } from './measures';
import type { SearchView } from './members';
import { Closes, FAILED, NOBODY, Offspring } from './offspring';
import { compareScores, type Direction, type Score, scoreOf } from './score';

export interface PopulationOptions {
  readonly helix?: boolean;
  readonly constraints?: number;
  /** The most children in a step. Default: as many as there are members, or `MAX_BATCH` for a lone individual. */
  readonly capacity?: number;
  /** Whether it keeps an archive. */
  readonly distinct?: boolean;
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
  /** Each member's score, in a run with constraints. Without them the merit says it all. */
  private readonly scores: Score[] | undefined;

  waiting = 0;

  evaluations = 0;
  /** Of the births whose steps have closed, those exactly as fit as their mothers. */
  neutralBirths = 0;
  /** The last complete generation: 0 is the first population, and −1 comes before it. */
  generation = -1;

  generationAt = 0;

  /** The best ever seen is kept apart, since the population can lose it. */
  readonly bestRow: number;
  bestScore = scoreOf(FAILED);
  /** Of the best feasible individual: what targets and curves measure. */
  bestMerit = FAILED;
  bestAt = 0;

  /** Each hears that a move has copied a member to a place, whose row now holds another genome. */
  readonly copyListeners: ((member: number, place: number) => void)[] = [];

  readonly sign: number;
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
      capacity = size === 1 ? MAX_BATCH : size,
      distinct,
    }: PopulationOptions = {},
  ) {
    this.genomes = encoding(size + capacity + 1);
    this.helix = helix ? this.genomes.createHelix?.() : undefined;
    this.archive = distinct ? new Archive(asPoints(this.genomes).domain, constraints) : undefined;
    this.scores =
      constraints > 0
        ? new Array<Score>(size).fill(scoreOf(FAILED, new Float64Array(constraints)))
        : undefined;
    this.rows = new Int32Array(size).map((_, place) => place);
    this.childRows = new Int32Array(capacity).map((_, child) => size + child);
    this.bestRow = size + capacity;
    this.merit = new Float64Array(size);
    this.bornAt = new Float64Array(size);
    this.offspring = new Offspring(capacity, constraints);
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
    return this.sign * (this.scores ? this.scores[member].merit : this.merit[member]);
  }

  memberScore(member: number): Score {
    return this.scores ? this.scores[member] : scoreOf(this.merit[member]);
  }

  childScore(child: number): Score {
    const { offspring, sign, scores } = this;
    return scoreOf(
      sign * offspring.fitness[child],
      scores && offspring.constraintsOf(child).slice(),
    );
  }

  /** Gives the members of a new population their scores, as a snapshot has them. */
  loadScores(scores: readonly Score[]): void {
    scores.forEach((score, member) =>
      this.scores ? (this.scores[member] = score) : (this.merit[member] = score.merit),
    );
    if (this.scores) orderFeasibleFirst(this.scores, this.merit);
  }

  /** Its genome is in `bestRow`. */
  setBest(score: Score, evaluation: number): void {
    this.bestScore = score;
    this.bestAt = evaluation;
    if (score.violation === 0) this.bestMerit = score.merit;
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
    if (this.scores ?? this.archive) return this.admitOne();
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
  private admitOne(): number {
    const child = this.waiting++;
    const score = this.childScore(child);
    this.evaluations++;
    this.archive?.add(asPoints(this.genomes).read(this.childRows[child]), score);
    if (compareScores(score, this.bestScore) < 0) this.recordBest(child);
    if (this.offspring.closes[child] !== Closes.Nothing) this.closeStep();
    return child + 1;
  }

  private recordBest(child: number): void {
    this.setBest(this.childScore(child), this.evaluations);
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
      // The order that selection reads gives way to the members' own merits until `reorder`.
      this.scores?.forEach((score, member) => (merit[member] = score.merit));
      let neutral = 0;
      for (let child = 0; child < waiting; child++)
        neutral += +(sign * fitness[child] === merit[mothers[child]]);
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

  private placeScores(scores: Score[], places: Int32Array): void {
    for (let child = 0; child < this.waiting; child++)
      if (places[child] !== NOBODY) scores[places[child]] = this.childScore(child);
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
      if (scores) scores[place] = scores[member];
      for (const listener of this.copyListeners) listener(member, place);
      copies++;
    });
    if (copies > 0) this.reorder();
  }

  /** Forgets what was known of the order. Under constraints, one newcomer can shift every other member in it. */
  private reorder(): void {
    if (this.scores) orderFeasibleFirst(this.scores, this.merit);
    this.top = -Infinity;
    this.topIsCertain = false;
    this.replacement.place = NOBODY;
  }
}

export const MAX_MEMBERS = 1_000_000;

import {
  type Archive,
  asPoints,
  Closes,
  compareScores,
  NOBODY,
  type Point,
  type PointGenomes,
  Random,
  RandomStream,
  type Score,
  type SearchView,
} from '@isoline/core';
import type { Search } from './algorithm';
import { MemberCopies } from './member-copies';
import type { Observation, Optimizer, OptimizerContext, Proposal } from './optimizer';
import type { Settings } from './settings';

/** After so many asks in a row for nothing but known points, an unseen one is evaluated, so that the run goes on. */
const PATIENCE = { first: 200, again: 20 };
/** An unseen point is drawn at random, unless so many draws find none. */
const MAX_DRAWS = 32;

/** All that the search remembers. It changes only as a step closes, but for the step's own scores. */
export interface Progress<State, Own> {
  readonly state: State;
  settings: Settings & Own;
  /** What the optimizer last asked for, and the scores of the first so many. */
  asked: readonly Proposal[];
  answered: Observation[];
  /** The present step's children, and the count of evaluations at which it closes. */
  step: readonly Proposal[];
  stepEnd: number;
  scores: Score[];
  /** The step is none of the optimizer's, which is not told of it. */
  isFiller: boolean;
  /** The place that the next child without a rival takes. */
  nextPlace: number;
}

/**
 * Fits an optimizer to the engine: what it asks for is born as edits to a member, in steps that fit
 * the offspring. Each step is planned as the one before closes, so a change of settings reaches the step after next.
 */
export class OptimizerSearch<State, Own> implements Search<Own> {
  private readonly genomes: PointGenomes;
  private readonly copies: MemberCopies;

  constructor(
    private readonly optimizer: Optimizer<State, Own>,
    private readonly population: SearchView,
    private settings: Settings & Own,
    private progress?: Progress<State, Own>,
  ) {
    this.genomes = asPoints(population.genomes);
    this.copies = new MemberCopies(population);
    if (!progress) return;
    this.settings = progress.settings;
    if (progress.step.length > 0 && progress.stepEnd === population.evaluations) this.closeStep();
  }

  configure(settings: Settings & Own): void {
    this.settings = settings;
  }

  awaitedStrategy(): undefined {
    return undefined;
  }

  propose(limit: number): void {
    const { offspring, rows, waiting, isFounded } = this.population;
    const progress = (this.progress ??= this.start());
    if (progress.step.length === 0) this.plan(progress, this.context());
    const best = this.bestMember();
    offspring.open(waiting);
    for (const { point, rival } of progress.step.slice(waiting, waiting + limit)) {
      const mother = isFounded ? (rival ?? best) : best;
      this.genomes.diff(offspring.edits, mother === NOBODY ? NOBODY : rows[mother], point);
      offspring.add(mother, NOBODY);
    }
  }

  accept(): void {
    const { population } = this;
    const { offspring, size, isFounded, generationAt } = population;
    const { step, stepEnd, scores, nextPlace } = this.progress!;
    for (let child = offspring.from; child < offspring.to; child++) {
      const { rival } = step[child];
      const score = (scores[child] = population.childScore(child));
      if (!isFounded || rival === undefined) offspring.places[child] = (nextPlace + child) % size;
      else
        offspring.places[child] =
          compareScores(score, population.memberScore(rival)) <= 0 ? rival : NOBODY;
      offspring.closes[child] = Closes.Nothing;
    }
    if (offspring.to === step.length)
      offspring.closes[offspring.to - 1] =
        stepEnd - generationAt >= size ? Closes.Generation : Closes.Step;
  }

  closeStep(): void {
    const progress = this.progress!;
    const { step, scores, asked, answered } = progress;
    progress.nextPlace = (progress.nextPlace + step.length) % this.population.size;
    // Known points lie between the step's own.
    for (let child = 0; child < step.length && !progress.isFiller;) {
      const proposal = asked[answered.length];
      const score = proposal === step[child] ? scores[child++] : this.known(proposal.point)!;
      answered.push({ point: proposal.point, score });
    }
    this.plan(progress, this.context());
  }

  checkpoint(): Progress<State, Own> | undefined {
    return this.progress && { ...this.progress, settings: this.settings };
  }

  recommend(): Point | undefined {
    return this.progress && this.optimizer.recommend?.(this.progress.state, this.context());
  }

  private start(): Progress<State, Own> {
    const { evaluations, size } = this.population;
    return {
      state: this.optimizer.start(this.context(RandomStream.Start)),
      ...{
        settings: this.settings,
        asked: [],
        answered: [],
        step: [],
        stepEnd: evaluations,
        scores: [],
      },
      isFiller: false,
      nextPlace: this.copies.filled % size,
    };
  }

  /** Tells and asks until there is something to evaluate, or nothing is left. */
  private plan(progress: Progress<State, Own>, context: OptimizerContext<Own>): void {
    const { optimizer, archive } = this;
    const patience = progress.isFiller ? PATIENCE.again : PATIENCE.first;
    progress.isFiller = false;
    progress.scores = [];
    for (let asks = 0; (progress.step = this.nextStep(progress)).length === 0; asks++) {
      if (progress.asked.length > 0) optimizer.tell(progress.state, progress.answered, context);
      [progress.asked, progress.answered] = [[], []];
      if (archive?.isExhausted) break;
      if (asks === patience) {
        [progress.step, progress.isFiller] = [[{ point: this.unseenPoint(context) }], true];
        break;
      }
      progress.asked = optimizer.ask(progress.state, context);
    }
    progress.stepEnd = this.population.evaluations + progress.step.length;
  }

  /** Answers what it can from the archive, and returns the next different points that it cannot. */
  private nextStep({ asked, answered }: Progress<State, Own>): Proposal[] {
    const { archive, genomes } = this;
    const { capacity } = this.population.offspring;
    if (!archive) return asked.slice(answered.length, answered.length + capacity);
    const unseen = new Map<number, Proposal>();
    for (let index = answered.length; index < asked.length && unseen.size < capacity; index++) {
      const { point } = asked[index];
      const key = genomes.domain.keyOf(point);
      const score = archive.get(key);
      if (score && unseen.size === 0) answered.push({ point, score });
      else if (!score && !unseen.has(key)) unseen.set(key, asked[index]);
    }
    return [...unseen.values()];
  }

  private unseenPoint({ domain, random }: OptimizerContext<Own>): Point {
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const point = domain.sample(random);
      if (!this.known(point)) return point;
    }
    return this.archive?.unseen(1)[0] ?? domain.sample(random);
  }

  /** Under noise, a point's last score says too little to be given again. */
  private get archive(): Archive | undefined {
    return this.settings.noisy ? undefined : this.population.archive;
  }

  private known(point: Point): Score | undefined {
    return this.population.archive?.get(this.genomes.domain.keyOf(point));
  }

  private context(stream: RandomStream = RandomStream.Variation): OptimizerContext<Own> {
    const { population, genomes, settings } = this;
    const { size, evaluations } = population;
    let members: Observation[] | undefined;
    return {
      domain: genomes.domain,
      settings,
      random: new Random(settings.seed, stream).seek(evaluations + 1),
      size,
      members: () => (members ??= this.copies.read()),
    };
  }

  private bestMember(): number {
    const { merit } = this.population;
    let best = NOBODY;
    for (let member = 0, filled = this.copies.filled; member < filled; member++)
      if (best === NOBODY || merit[member] > merit[best]) best = member;
    return best;
  }
}

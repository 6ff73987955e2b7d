import {
  type Archive,
  asPoints,
  type AwaitedStrategy,
  Closes,
  MAX_BATCH,
  NOBODY,
  type Point,
  type PointGenomes,
  type Population,
  Random,
  RandomStream,
  type Score,
} from '@isoline/core';
import type { Algorithm, Search } from '../algorithm';
import { MemberCopies } from '../member-copies';
import { selectionOn, type Settings } from '../settings';
import type { Arrival, Ticket } from './arrival';
import { AsyncIslands, type IslandView } from './async-islands';
import type { AsyncContext, AsyncOptimizer, AsyncProposal } from './async-optimizer';
import { bestPlace, challenge, oldestPlace, worstPlace } from './places';

/** After so many asks in a row for known or pending points, an unseen one is evaluated, so that the run goes on. */
const PATIENCE = 200;
/** An unseen point is drawn at random, unless so many draws find none. */
const MAX_DRAWS = 32;
/** Between two births each proposal has a random stream, and the second birth has the one after theirs. */
const STREAMS = MAX_BATCH + 1;

interface OwnTicket extends Ticket {
  /** The optimizer is not told of a point that it did not ask for. */
  readonly asked?: AsyncProposal;
  readonly key: number;
}

interface Memory {
  /** Undefined until the first proposal. */
  optimizer?: { readonly state: unknown };
  pending: OwnTicket[];
}

/**
 * Fits an `AsyncOptimizer` to the engine. A driver calls `issue` whenever a worker is free, and
 * `arrive` before the step in which an answer is born; a replay calls `repeat` in their place. Each step
 * is one birth, as edits to whoever has its mother's place by then, so a fold knows nothing of all this.
 */
export class AsyncSearch implements Search {
  private readonly optimizer: AsyncOptimizer<unknown>;
  private readonly genomes: PointGenomes;
  private readonly copies: MemberCopies;
  private readonly islands: AsyncIslands;
  private readonly memory: Memory;
  /** The proposals since the last birth. A swap among them waits for the next birth, so they have the same settings. */
  private round: { readonly settings: Settings; proposed: number } | undefined;
  private recorded: Arrival | undefined;
  private arriving: Ticket | undefined;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly population: Population,
    private settings: Settings,
    checkpoint?: unknown,
  ) {
    this.optimizer = algorithm.asyncOptimizer!;
    this.genomes = asPoints(population.genomes);
    this.copies = new MemberCopies(population);
    this.islands = new AsyncIslands(population);
    this.memory = (checkpoint as Memory | undefined) ?? { pending: [] };
  }

  /** False while every point that is left is pending. */
  get canIssue(): boolean {
    const { length } = this.memory.pending;
    const archive = this.archiveUnder(this.roundSettings);
    return length < MAX_BATCH && (!archive || archive.unseen(length + 1).length > length);
  }

  configure(settings: Settings): void {
    this.settings = settings;
  }

  /** Here it is `issue` that needs the weights. */
  awaitedStrategy(): AwaitedStrategy | undefined {
    const isDue = this.algorithm.usesStrategy && this.population.isFounded;
    if (!isDue || (this.recorded && this.unrepeated === 0)) return undefined;
    const { index, members } = this.nextIsland;
    return { ...selectionOn(this.roundSettings, index), members };
  }

  /** A search that was restored has those that were pending at the last birth, if its algorithm has a memory. */
  get pending(): readonly Ticket[] {
    return this.memory.pending;
  }

  /** Makes a pending point the offspring's candidate, so that its genome can be read. */
  show(ticket: Ticket): void {
    this.write(ticket);
    this.population.applyEdits();
  }

  issue(weights?: Float64Array): Ticket {
    const { population, memory } = this;
    const round = (this.round ??= { settings: this.settings, proposed: 0 });
    const ordinal = round.proposed;
    const context = { ...this.context(round.settings, ordinal, this.nextIsland), weights };
    memory.optimizer ??= { state: this.optimizer.start(context) };
    const asked = this.askForUnseen(context);
    const point = asked?.point ?? this.unseenPoint(context);
    round.proposed++;
    memory.pending.push({
      point,
      mother: asked?.mother ?? asked?.rival ?? this.usualMother(context.island),
      father: asked?.father ?? NOBODY,
      proposedAt: population.evaluations,
      ordinal,
      asked,
      key: context.domain.keyOf(point),
    });
    return memory.pending.at(-1)!;
  }

  /** Makes a ticket the next candidate, and gives what a history must keep of that. */
  arrive(ticket: Ticket): Arrival {
    const { round, settings } = this;
    const { point, mother, father, proposedAt, ordinal } = (this.arriving = ticket);
    const proposed = round?.proposed ?? 0;
    return {
      carried: this.memory.pending.length - proposed,
      proposed,
      age: this.population.evaluations - proposedAt,
      ordinal,
      settings: round && round.settings !== settings ? JSON.stringify(round.settings) : '',
      ...(this.indexOf(ticket) < 0 && { inherited: { point: [...point], mother, father } }),
    };
  }

  /** The next step makes the proposals and the birth that a history has recorded. */
  repeat(arrival: Arrival): void {
    const { carried, proposed } = arrival;
    if (carried === 0) this.memory.pending = [];
    if (carried !== this.memory.pending.length || carried + proposed > MAX_BATCH)
      throw new RangeError('its count of pending points does not follow from the births');
    const settings = arrival.settings ? (JSON.parse(arrival.settings) as Settings) : this.settings;
    this.recorded = arrival;
    this.round = { settings, proposed: 0 };
  }

  /** Recorded proposals are made again one a call, since each has the weights of its own island. */
  propose(_limit: number, weights: Float64Array | undefined): void {
    if (this.unrepeated > 0) this.issue(weights);
    if (this.unrepeated > 0) return this.population.offspring.open(0);
    if (this.recorded) this.arriving = this.ticketOf(this.recorded);
    if (!this.arriving) throw new RangeError('a birth lacks its place in the order of arrival');
    this.write(this.arriving);
  }

  accept(): void {
    const { population, memory, optimizer } = this;
    const { offspring, evaluations, generationAt, size } = population;
    const index = this.indexOf(this.arriving!);
    const asked = index < 0 ? undefined : memory.pending.splice(index, 1)[0].asked;
    const score = population.childScore(0);
    const island = this.islands.ofChild(this.arriving!.mother);
    const context = this.context(this.settings, STREAMS - 1, island);
    offspring.places[0] = this.placeOf(asked, score, context);
    offspring.closes[0] = evaluations + 1 - generationAt >= size ? Closes.Generation : Closes.Step;
    if (offspring.closes[0] === Closes.Generation) this.islands.closeGeneration(this.settings);
    if (asked) optimizer.tell?.(memory.optimizer!.state, asked, score, context);
    this.round = this.recorded = this.arriving = undefined;
  }

  checkpoint(): Memory | undefined {
    return this.algorithm.hasMemory ? this.memory : undefined;
  }

  recommend(): Point | undefined {
    const { optimizer } = this.memory;
    if (!optimizer) return undefined;
    return this.optimizer.recommend?.(
      optimizer.state,
      this.context(this.settings, 0, this.nextIsland),
    );
  }

  /** The turn follows from the births and the pending points, so a history need not record it. */
  private get nextIsland(): IslandView {
    return this.islands.inTurn(this.population.evaluations + this.memory.pending.length);
  }

  /** How many of the recorded proposals are still to be made again. */
  private get unrepeated(): number {
    return this.recorded ? this.recorded.proposed - this.round!.proposed : 0;
  }

  private get roundSettings(): Settings {
    return this.round?.settings ?? this.settings;
  }

  private write({ point, mother, father }: Ticket): void {
    const { offspring, rows } = this.population;
    offspring.open(0);
    this.genomes.diff(offspring.edits, mother === NOBODY ? NOBODY : rows[mother], point);
    offspring.add(mother, father);
  }

  private indexOf(ticket: Ticket): number {
    return this.memory.pending.indexOf(ticket as OwnTicket);
  }

  /** Until all are founded, a point may land on any island, and so descends from none. */
  private usualMother({ first, members }: IslandView): number {
    const { isFounded, islandCount } = this.population;
    return isFounded || islandCount === 1 ? first + bestPlace(members) : NOBODY;
  }

  private ticketOf({ age, ordinal, inherited }: Arrival): Ticket {
    const proposedAt = this.population.evaluations - age;
    const ticket = inherited
      ? { ...inherited, point: Float64Array.from(inherited.point), proposedAt, ordinal }
      : this.memory.pending.find((own) => own.proposedAt === proposedAt && own.ordinal === ordinal);
    if (!ticket) throw new RangeError('it has the answer for a point that was not pending');
    return ticket;
  }

  private placeOf(asked: AsyncProposal | undefined, score: Score, context: AsyncContext<object>) {
    const { population, optimizer, memory } = this;
    if (!population.isFounded) return population.bornAt.indexOf(0);
    const { first, members } = context.island;
    if (!asked) return challenge(population, first + worstPlace(members), score);
    if (optimizer.placeOf) return optimizer.placeOf(memory.optimizer!.state, asked, score, context);
    return asked.rival === undefined
      ? first + oldestPlace(members)
      : challenge(population, asked.rival, score);
  }

  /** Known points are answered from memory, and pending ones are passed over. */
  private askForUnseen(context: AsyncContext<object>): AsyncProposal | undefined {
    const { optimizer } = this;
    const { state } = this.memory.optimizer!;
    const archive = this.archiveUnder(context.settings);
    for (let asks = 0; asks < PATIENCE; asks++) {
      const asked = optimizer.ask(state, context);
      if (!archive) return asked;
      const key = context.domain.keyOf(asked.point);
      const score = archive.get(key);
      if (score) optimizer.tell?.(state, asked, score, context);
      else if (!this.isPending(key)) return asked;
    }
    return undefined;
  }

  private unseenPoint({ domain, random }: AsyncContext<object>): Point {
    const archive = this.population.archive!;
    const isFree = (point: Point) => !archive.has(point) && !this.isPending(domain.keyOf(point));
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const point = domain.sample(random);
      if (isFree(point)) return point;
    }
    return archive.unseen(this.memory.pending.length + 1).find(isFree) ?? domain.sample(random);
  }

  private isPending(key: number): boolean {
    return this.memory.pending.some((ticket) => ticket.key === key);
  }

  /** Under noise, a point's last score says too little to be given again. */
  private archiveUnder({ noisy }: Settings): Archive | undefined {
    return noisy ? undefined : this.population.archive;
  }

  private context(settings: Settings, stream: number, island: IslandView): AsyncContext<object> {
    const { population, genomes, copies } = this;
    const { size, evaluations, offspring, childRows } = population;
    return {
      domain: genomes.domain,
      settings,
      random: new Random(settings.seed, RandomStream.Variation).seek(
        (evaluations + 1) * STREAMS + stream,
      ),
      size,
      members: () => copies.read(),
      population,
      island,
      pending: this.memory.pending.flatMap(({ asked }) => asked ?? []),
      pointFrom(mother, father, write) {
        offspring.open(0);
        write(offspring.edits);
        offspring.add(mother, father);
        population.applyEdits();
        return genomes.read(childRows[0]);
      },
    };
  }
}

import { BinaryWriter } from '@bufbuild/protobuf/wire';
import {
  Commit as CommitMessage,
  Payload,
  type Snapshot,
  type Standing,
  Status,
} from '@isoline/contracts';
import { type Population, type Witness } from '@isoline/core';
import { Block, EMPTY_DIGEST } from './block';
import { type Commit, type Event, type EventKind, FORMAT, hashOf } from './commit';
import { takeSnapshot } from './snapshot';
import type { Entry } from './store';

/** Births between snapshots, at least. A replay folds about so many at most. */
const snapshotInterval = (size: number): number => Math.max(50_000, 64 * size);

/** Each of the first 128 generations is sampled, and then 64 for every doubling of their number. */
const isSampled = (generation: number): boolean =>
  generation % (1 << Math.max(0, 25 - Math.clz32(generation))) === 0;

/** One for all commits, so that its buffer grows once. */
const writer = new BinaryWriter();
const NO_BYTES = new Uint8Array();

/** Turns what happens to a population into commits, which wait in memory until they are taken. */
export class Recorder implements Witness {
  /** The next commit's standing. The recorder fills in what follows from the births; the rest is its owner's. */
  standing: Standing;
  private readonly block: Block;
  private events: Event[] = [];
  private entries: Entry[] = [];
  private sequence = 0;
  private previous: Uint8Array = new Uint8Array();
  private snapshotAt: number;

  /** @param digest Of the births that the population has had, which must be none or end at a snapshot. */
  constructor(
    private readonly population: Population,
    private readonly keepsBirths: boolean,
    digest: Uint8Array = EMPTY_DIGEST,
  ) {
    this.block = new Block(digest);
    this.snapshotAt = population.evaluations;
    this.standing = {
      ...{
        status: Status.QUEUED,
        reason: '',
        seconds: 0,
        progress: 0,
        seed: 0,
        strategy: '',
        parent: '',
      },
      ...{ evaluations: population.evaluations, generations: 0, best: undefined, digest },
      ...{ snapshotSequence: 0, decisionSequence: 0 },
    };
  }

  reach(from: number, to: number): number {
    return this.block.reach(this.population.brood, from, to);
  }

  born(from: number, to: number): void {
    const { population, block } = this;
    block.add(population.brood, from, to);
    if (population.bestAt === population.evaluations) this.improved();
    if (population.generationAt === population.evaluations && isSampled(population.generation))
      this.sample();
    if (block.isFull) this.closeBlock();
  }

  /** A decision ends its commit, so any moment of a run is some whole commits and then plain births. */
  decide(decision: EventKind, data?: Uint8Array): void {
    this.seal({ births: this.block.take(), data }, decision);
  }

  /** Seals the pending births, and hands over every commit since the last take. */
  take(): Entry[] {
    if (this.population.evaluations > this.standing.evaluations)
      this.seal({ births: this.block.take() });
    return this.entries.splice(0);
  }

  digest(): Uint8Array {
    return this.block.digest();
  }

  /** The population is where this stored commit left it: forgets what was recorded on the way, and goes on from there. */
  follow(commit: Commit): void {
    this.block.take();
    this.events = [];
    this.entries = [];
    this.standing = { ...commit.standing };
    this.sequence = commit.sequence + 1;
    this.previous = commit.hash;
  }

  private note(kind: EventKind): void {
    this.events.push({ evaluation: this.population.evaluations, kind });
  }

  private improved(): void {
    this.note({
      $case: 'improved',
      value: { fitness: this.population.sign * this.population.bestMerit },
    });
  }

  private sample(): void {
    const { population } = this;
    const { generation, sign, merit, size } = population;
    let sum = 0;
    for (let member = 0; member < size; member++) sum += merit[member];
    this.note({
      $case: 'sampled',
      value: { generation, best: sign * population.topMerit(), mean: (sign * sum) / size },
    });
  }

  /** A snapshot is taken only between blocks, where the digest is all the state that the hash has. */
  private closeBlock(): void {
    const { population } = this;
    let snapshot: Snapshot | undefined;
    if (population.evaluations - this.snapshotAt >= snapshotInterval(population.size)) {
      snapshot = takeSnapshot(population);
      this.snapshotAt = population.evaluations;
    }
    const births = this.block.take();
    this.block.turn();
    this.seal({ births, snapshot });
  }

  private seal(
    { births, snapshot, data = NO_BYTES }: Partial<Payload>,
    decision?: EventKind,
  ): void {
    const { population, standing, sequence } = this;
    const count = population.evaluations - standing.evaluations;
    if (count > 0) this.note({ $case: 'births', value: { count } });
    if (snapshot) {
      this.note({ $case: 'snapshot', value: {} });
      standing.snapshotSequence = sequence;
    }
    if (decision) {
      this.note(decision);
      standing.decisionSequence = sequence;
    }
    standing.evaluations = population.evaluations;
    standing.generations = population.generation + 1;
    standing.digest = this.block.digest();
    if (population.bestAt !== (standing.best?.evaluation ?? 0)) {
      const { sign, bestMerit, bestRow, bestAt, genomes } = population;
      standing.best = {
        fitness: sign * bestMerit,
        genome: genomes.toBytes(bestRow),
        evaluation: bestAt,
      };
    }

    const { previous, events } = this;
    const head = CommitMessage.encode(
      {
        format: FORMAT,
        sequence,
        previous,
        time: Date.now(),
        standing,
        events,
      },
      writer,
    ).finish();
    const payload = Payload.encode(
      {
        births: count > 0 && this.keepsBirths ? births : undefined,
        snapshot,
        data,
      },
      writer,
    ).finish();
    this.entries.push({ head, payload });
    this.previous = hashOf(head);
    this.sequence++;
    this.events = [];
  }
}

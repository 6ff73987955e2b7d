import type { Births, Payload, Standing } from '@isoline/contracts';
import type { BirthListener, Firing, Population } from '@isoline/core';
import { Block, EMPTY_DIGEST } from './block';
import { encodeCheckpoint } from './checkpoint';
import type { Commit, EventKind } from './commit';
import { CommitBuilder } from './commit-builder';
import { birthsUntilLook, isSampled, sampleOf, showsHypervolume } from './sample';
import { archiveAfter, bestIn, frontIn, takeSnapshot } from './snapshot';
import type { Entry } from './store';

/** Births between snapshots, at least. A replay folds about so many at most. */
const snapshotInterval = (size: number): number => Math.max(50_000, 64 * size);

/** Births between checkpoints, at least: a checkpoint and its snapshot add little to what the births take. */
const checkpointInterval = (size: number, bytes: number): number =>
  Math.max(2048, 16 * size, bytes / 64);

/** Turns what happens to a population into commits, which wait in memory until they are taken. */
export class Recorder implements BirthListener {
  readonly builder = new CommitBuilder();
  private readonly block: Block;
  /** Gives what the search remembers, if it can. */
  takeCheckpoint: (() => unknown) | undefined;
  private snapshotAt: number;
  private checkpointBytes = 0;
  /** The rules that fired after the births that are about to be recorded. */
  private fired: number[] | undefined;

  /** @param digest Of the births that the population has had, which must be none or end at a snapshot. */
  constructor(
    private readonly population: Population,
    private readonly keepsBirths: boolean,
    digest: Uint8Array = EMPTY_DIGEST,
  ) {
    this.block = new Block(digest, population.offspring);
    this.snapshotAt = population.evaluations;
    Object.assign(this.standing, { evaluations: population.evaluations, digest });
  }

  /** The next commit's standing. The recorder fills in what follows from the births; the rest is its owner's. */
  get standing(): Standing {
    return this.builder.standing;
  }

  limit(from: number, to: number): number {
    const { population } = this;
    const end = population.front ? Math.min(to, from + birthsUntilLook(population)) : to;
    return this.block.limit(population.offspring, from, end);
  }

  onBirths(from: number, to: number): void {
    const { population, block } = this;
    block.add(population.offspring, from, to);
    if (
      population.front ? showsHypervolume(population) : population.bestAt === population.evaluations
    )
      this.improved();
    if (population.generationAt === population.evaluations && isSampled(population.generation))
      this.sample();
    if (this.fired) this.note({ $case: 'fired', value: { rules: this.fired } });
    this.fired = undefined;
    if (block.isFull) this.closeBlock();
  }

  /** A firing follows from the births, as an improvement does. So it is no decision, and ends no commit. */
  onFiring(rules: number[], firing: Firing): void {
    this.fired = rules;
    this.standing.firing = firing;
  }

  note(kind: EventKind): void {
    this.builder.note(this.population.evaluations, kind);
  }

  /** A decision ends its commit, so any moment of a run is some whole commits and then plain births. */
  decide(decision: EventKind, payload: Partial<Payload> = {}): void {
    this.commit(payload, decision);
  }

  /** Commits what is pending, and hands over every commit since the last take. */
  take(): Entry[] {
    if (this.population.evaluations > this.standing.evaluations || this.builder.hasEvents)
      this.commit({});
    return this.builder.take();
  }

  /** It holds until there is a new best. */
  estimateBest(mean: number, recommended?: Uint8Array): void {
    this.commit({});
    this.standing.best = { ...this.standing.best!, mean, recommended };
  }

  /** What the digest would be after the next commit's births, without playing them. */
  digestAfter(births: Births): Uint8Array {
    return this.block.digest(births);
  }

  digest(): Uint8Array {
    return this.block.digest();
  }

  /** The population is where this stored commit left it: forgets what was recorded on the way, and goes on from there. */
  continueFrom(commit: Commit): void {
    this.block.take();
    this.builder.continueFrom(commit);
    if (commit.standing.snapshotSequence === commit.sequence)
      this.snapshotAt = commit.standing.evaluations;
  }

  private improved(): void {
    const { sign, bestMerit, bestScore } = this.population;
    if (bestScore.violation === 0)
      this.note({ $case: 'improved', value: { fitness: sign * bestMerit } });
  }

  private sample(): void {
    const value = sampleOf(this.population);
    if (value) this.note({ $case: 'sampled', value });
  }

  /** A snapshot is taken only between blocks, where the digest is all the state that the hash has. */
  private closeBlock(): void {
    const { population } = this;
    const births = population.evaluations - this.snapshotAt;
    // A front can grow without bound, and each snapshot holds all of it.
    const size = population.size + ((population.front?.size ?? 0) >> 4);
    const memory =
      births >= checkpointInterval(size, this.checkpointBytes)
        ? this.takeCheckpoint?.()
        : undefined;
    if (memory === undefined && births < snapshotInterval(size)) this.commit({});
    else {
      const checkpoint = memory === undefined ? new Uint8Array() : encodeCheckpoint(memory);
      const archive = archiveAfter(population, this.snapshotAt);
      this.commit({ snapshot: takeSnapshot(population), checkpoint, archive });
      [this.snapshotAt, this.checkpointBytes] = [population.evaluations, checkpoint.length];
    }
    this.block.restart(this.standing.digest);
  }

  private commit(payload: Partial<Payload>, decision?: EventKind): void {
    const { population, standing, block } = this;
    const count = population.evaluations - standing.evaluations;
    const births = block.take();
    if (count > 0) {
      this.note({ $case: 'births', value: { count } });
      standing.evaluations = population.evaluations;
      standing.generations = population.generation + 1;
      standing.digest = block.digest();
      standing.lastFitness = block.lastFitness;
      standing.neutralBirths = population.neutralBirths;
      standing.helixAge = population.helixAge();
      standing.front = frontIn(population);
    }
    if (payload.snapshot) {
      this.note({ $case: 'snapshot', value: {} });
      standing.snapshotSequence = this.builder.sequence;
    }
    if (population.bestAt !== (standing.best?.evaluation ?? 0)) standing.best = bestIn(population);
    this.builder.commit(count > 0 && this.keepsBirths ? { ...payload, births } : payload, decision);
  }
}

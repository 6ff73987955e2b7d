import type { Population as WirePopulation } from '@isoline/contracts';
import { type Members, NOBODY, type Strategy } from '@isoline/core';
import { inputOf, storageFor } from '@isoline/grpc';

/** A run's population from step to step. Its measures follow each replacement in one pass, as the run's own would. */
export class KeptPopulation {
  private readonly members: Members & { stepStart: number };
  private readonly input: Parameters<Strategy['weigh']>;
  /** The former row is the spare one. */
  private readonly latest;

  constructor(
    private readonly strategy: Strategy,
    sent: WirePopulation,
  ) {
    const storage = storageFor(strategy, sent);
    const formerRow = storage.rows.length;
    this.latest = { step: 0, replacement: { place: NOBODY, formerRow, formerMerit: 0.5 } };
    this.input = inputOf(sent, storage, this.latest);
    this.members = this.input[0];
  }

  replace(
    place: number,
    merit: number,
    bornAt: number,
    genome: Uint8Array,
    stepStart: number,
  ): this {
    const { members, latest } = this;
    const { replacement } = latest;
    const row = replacement.formerRow;
    if (this.strategy.needsGenomes) members.genomes.fromBytes(row, genome);
    replacement.place = place;
    replacement.formerRow = members.rows[place];
    replacement.formerMerit = members.merit[place];
    members.rows[place] = row;
    members.merit[place] = merit;
    members.bornAt[place] = bornAt;
    members.stepStart = stepStart;
    latest.step++;
    return this;
  }

  weigh(): Float64Array {
    return this.strategy.weigh(...this.input);
  }
}

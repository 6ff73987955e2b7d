import { Lottery, type Random, type Sampler } from '@isoline/core';
import type { Contest } from '../contest';

/** Each draw is the winner among so many distinct members, picked at random. */
export class Tournament implements Sampler {
  private readonly entrants: Lottery;

  constructor(
    private readonly contest: Contest,
    private readonly size: number,
  ) {
    this.entrants = new Lottery(contest.merit.length);
  }

  prepare(): void {
    // A tournament reads the weights as it goes.
  }

  draw(random: Random, drawn: Int32Array, count: number): void {
    const { contest, entrants, size } = this;
    for (let index = 0; index < count; index++) {
      entrants.reset();
      let winner = entrants.draw(random);
      for (let round = 1; round < size; round++)
        winner = contest.winner(winner, entrants.draw(random));
      drawn[index] = winner;
    }
  }
}

/** The usual tournament of 2, which needs no memory of who has entered. */
export class Duel implements Sampler {
  constructor(private readonly contest: Contest) {}

  prepare(): void {
    // A tournament reads the weights as it goes.
  }

  draw(random: Random, drawn: Int32Array, count: number): void {
    const { contest } = this;
    const members = contest.merit.length;
    for (let index = 0; index < count; index++) {
      const one = random.below(members);
      const other = random.below(members - 1);
      drawn[index] = contest.winner(one, (other + +(other >= one)) | 0);
    }
  }
}

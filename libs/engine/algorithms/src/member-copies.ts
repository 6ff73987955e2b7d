import { asPoints, type SearchView } from '@isoline/core';
import type { Observation } from './optimizer';

/** The members as observations. Each is read once, since to copy a point costs more than to evaluate it on a built-in problem. */
export class MemberCopies {
  private readonly copies: (Observation & { readonly bornAt: number })[] = [];

  constructor(private readonly population: SearchView) {}

  /** Places fill in order. */
  get filled(): number {
    const { isFounded, size, bornAt } = this.population;
    return isFounded ? size : bornAt.indexOf(0);
  }

  read(): Observation[] {
    const { population, copies, filled } = this;
    for (let member = 0; member < filled; member++) {
      const bornAt = population.bornAt[member];
      if (copies[member]?.bornAt === bornAt) continue;
      const point = asPoints(population.genomes).read(population.rows[member]);
      copies[member] = { point, score: population.memberScore(member), bornAt };
    }
    return copies.slice();
  }
}

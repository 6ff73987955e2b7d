import { MemberScores, NOBODY, type Score, type SearchView } from '@isoline/core';

/** (μ+λ) survival: the members and so many children are ordered together, and the better μ stay. Among equals, children do. */
export class Survival {
  /** The members by place, and then the children. */
  private readonly scores: MemberScores;
  private readonly order: Float64Array;
  private readonly sorted: Float64Array;
  private readonly places: Int32Array;

  constructor(
    private readonly population: SearchView,
    private readonly children: number,
  ) {
    const { size, offspring, signs } = population;
    this.scores = new MemberScores(size + children, offspring.constraintCount, signs);
    this.order = new Float64Array(size + children);
    this.sorted = new Float64Array(size + children);
    this.places = new Int32Array(children);
  }

  /** The place that each of the offspring's children takes, or `NOBODY`. */
  placesOfOffspring(): Int32Array {
    const { size, offspring, sign } = this.population;
    for (let child = 0; child < this.children; child++)
      this.scores.setFrom(size + child, offspring, child, sign);
    return this.select();
  }

  /** The same for a lone child. */
  placeOf(score: Score): number {
    this.scores.set(this.population.size, score);
    return this.select()[0];
  }

  private select(): Int32Array {
    const { population, scores, order, sorted, places, children } = this;
    const { size } = population;
    if (population.scores) scores.load(population.scores, 0);
    else
      for (let place = 0; place < size; place++) scores.set(place, population.memberScore(place));
    scores.writeOrder(order);
    sorted.set(order);
    const cutoff = sorted.sort()[children];
    let tiesToDrop = children - sorted.indexOf(cutoff);
    const isDropped = (index: number): boolean =>
      order[index] < cutoff || (order[index] === cutoff && tiesToDrop-- > 0);

    const vacant: number[] = [];
    for (let place = 0; place < size; place++) if (isDropped(place)) vacant.push(place);
    for (let child = 0, taken = 0; child < children; child++)
      places[child] = isDropped(size + child) ? NOBODY : vacant[taken++];
    return places;
  }
}

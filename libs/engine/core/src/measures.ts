import type { Genomes } from './encoding';
import type { Members } from './members';
import { NOBODY } from './offspring';

/** The latest step's only replacement, while the replaced genome is still in its row. */
export interface Replacement {
  place: number;
  formerRow: number;
  formerMerit: number;
}

/**
 * Members outside a run, such as those that a service is sent.
 * @param latest Whoever replaces a member says so here, and the measures follow.
 */
export function membersOf(
  genomes: Genomes,
  rows: Int32Array,
  merit: Float64Array,
  {
    bornAt = new Float64Array(rows.length),
    stepStart = 0,
    objectives = new Float64Array(),
    violations = new Float64Array(),
  }: Partial<Pick<Members, 'bornAt' | 'stepStart' | 'objectives' | 'violations'>> = {},
  latest: { readonly step: number; readonly replacement?: Replacement } = { step: 0 },
): Members {
  let distances: CentroidDistances | undefined;
  let ranks: Ranks | undefined;
  const members: Members = {
    size: rows.length,
    genomes,
    rows,
    merit,
    objectives,
    violations,
    bornAt,
    stepStart,
    topMerit: () => merit.reduce((top, own) => Math.max(top, own)),
    squaredDistancesToCentroid: () =>
      (distances ??= new CentroidDistances(members)).at(latest.step, latest.replacement),
    ranks: () => (ranks ??= new Ranks(members)).at(latest.step, latest.replacement),
  };
  return members;
}

/**
 * A number for each member, worked out when asked for. A steady-state run asks after every birth,
 * so one replacement is followed in a single pass. Both ways give the same bits.
 */
abstract class Measure {
  protected readonly values: Float64Array;
  private step = -2;

  constructor(protected readonly population: Members) {
    this.values = new Float64Array(population.size);
  }

  at(step: number, replacement?: Replacement): Float64Array {
    if (step === this.step + 1 && replacement && replacement.place !== NOBODY)
      this.update(replacement);
    else if (step !== this.step) this.rebuild();
    this.step = step;
    return this.values;
  }

  protected abstract rebuild(): void;
  protected abstract update(replacement: Replacement): void;
}

/**
 * With S(i) the sum of member i's squared distances to all P members, its squared distance to
 * the centroid is (P·S(i) − ΣS/2) / P². For bits, all of that but the division is in integers.
 */
export class CentroidDistances extends Measure {
  private readonly sums = new Float64Array(this.values.length);

  /** ΣS/2: the sum over pairs. */
  private pairs = 0.5;

  protected rebuild(): void {
    const { sums } = this;
    this.population.genomes.sumDistances(this.population.rows, sums);
    let total = 0;
    for (let member = 0; member < sums.length; member++) total += sums[member];
    this.derive(total / 2);
    // Sums of reals are rounded, which can put a member at the centroid just below 0.
    for (let member = 0; member < sums.length; member++)
      if (this.values[member] < 0) this.values[member] = 0;
  }

  protected update({ place, formerRow }: Replacement): void {
    const { genomes, rows } = this.population;
    if (!genomes.shiftDistances) return this.rebuild();
    const others = this.pairs - this.sums[place];
    genomes.shiftDistances(rows, this.sums, place, formerRow);
    this.derive(others + this.sums[place]);
  }

  private derive(pairs: number): void {
    const { sums, values } = this;
    const size = sums.length;
    const scale = 1 / (size * size);
    for (let member = 0; member < size; member++)
      values[member] = (size * sums[member] - pairs) * scale;
    this.pairs = pairs;
  }
}

export class Ranks extends Measure {
  protected rebuild(): void {
    const { merit, size } = this.population;
    const sorted = merit.toSorted();
    const rankOf = new Map<number, number>();
    for (let first = 0, next = 1; next <= size; next++) {
      if (next < size && sorted[next] === sorted[first]) continue;
      rankOf.set(sorted[first], (first + 1 + next) / 2);
      first = next;
    }
    for (let member = 0; member < size; member++) this.values[member] = rankOf.get(merit[member])!;
  }

  protected update({ place, formerMerit }: Replacement): void {
    const { merit, size } = this.population;
    const newcomer = merit[place];
    let balance = 0;
    for (let member = 0; member < size; member++) {
      const own = merit[member];
      const againstNewcomer = +(own > newcomer) - +(own < newcomer);
      const againstFormer = +(own > formerMerit) - +(own < formerMerit);
      this.values[member] += (againstNewcomer - againstFormer) / 2;
      balance -= againstNewcomer;
    }
    this.values[place] = (size + 1 + balance) / 2;
  }
}

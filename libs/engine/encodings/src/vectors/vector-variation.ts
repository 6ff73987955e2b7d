import {
  type Archive,
  type Domain,
  type Edits,
  log,
  log1p,
  NOBODY,
  type Point,
  type PointGenomes,
  type Random,
  type Variation,
  type VariationSettings,
} from '@isoline/core';
import { crossOrders, mutateOrder, polynomialStep, simulatedBinary } from './operators';

/** A child that is still a known point after so many further mutations is replaced by any unseen one. */
const MAX_RETRIES = 32;

/** A permutation counts as one variable. */
export const countVariables = ({ size, permutations }: Domain): number =>
  permutations.reduce((count, own) => count - own.size + 1, size);

/** Crossover at its rate, and then each variable mutated at its own. With an archive, every child is a new point. */
export class VectorVariation implements Variation {
  private readonly domain: Domain;
  /** The coordinates that are in no permutation. */
  private readonly scalars: readonly number[];
  /** For each coordinate. */
  private readonly isChoice: Uint8Array;
  /** The logarithm of a fraction, times this, is the number of variables that mutation passes over. */
  private readonly gapScale: number;
  /** The keys of the present proposal's children, which are not yet in the archive. */
  private readonly proposed = new Set<number>();
  /** Used for each child in turn, since to allocate a point costs more than to vary it. */
  private readonly child: Point;
  private readonly father: Point;

  constructor(
    private readonly genomes: PointGenomes & { readInto(point: Point, row: number): Point },
    private readonly settings: VariationSettings,
    private readonly archive: Archive | undefined,
  ) {
    this.domain = genomes.domain;
    this.child = new Float64Array(this.domain.size);
    this.father = new Float64Array(this.domain.size);
    this.scalars = this.domain.coordinates.flatMap(({ kind }, index) =>
      kind === 'item' ? [] : [index],
    );
    this.isChoice = Uint8Array.from(this.domain.coordinates, ({ kind }) => +(kind === 'choice'));
    this.gapScale = -1 / Math.abs(log1p(-settings.mutation.perVariable!));
  }

  reserve(children: number): number {
    this.proposed.clear();
    return this.archive ? this.archive.unseen(children).length : children;
  }

  createFounder(random: Random, edits: Edits): void {
    const sample = (): Point => this.domain.sample(random);
    this.genomes.diff(edits, NOBODY, this.unseen(sample(), sample));
  }

  breed(random: Random, edits: Edits, mother: number, father: number): boolean {
    const { genomes, domain, scalars, settings } = this;
    const variables = scalars.length + domain.permutations.length;
    const child = genomes.readInto(this.child, mother);
    const crosses = random.fraction() < settings.crossover.rate;
    if (crosses) this.cross(child, genomes.readInto(this.father, father), random);
    for (let variable = this.gap(random); variable < variables; variable += 1 + this.gap(random))
      this.mutate(child, variable, random);
    const mutated = (): Point => this.mutate(child, random.below(variables), random);
    genomes.diff(edits, mother, this.unseen(child, mutated));
    return crosses;
  }

  /** The gaps between mutations are geometric, so the cost follows the mutations and not the variables. */
  private gap(random: Random): number {
    return Math.min(log(random.fraction()) * this.gapScale, this.domain.size) | 0;
  }

  private cross(child: Point, father: Point, random: Random): void {
    if (this.settings.crossover.kind === 'sbx') this.blend(child, father, random);
    else this.exchange(child, father, random);
    for (const { start, size } of this.domain.permutations)
      crossOrders(
        child.subarray(start, start + size),
        father.subarray(start, start + size),
        random,
      );
  }

  /** Each number is crossed, and each choice is the father's, with a chance of a half. */
  private blend(child: Point, father: Point, random: Random): void {
    const { domain, scalars, isChoice } = this;
    // A word tosses the coins of 32 variables, and only its ones are visited.
    for (let first = 0; first < scalars.length; first += 32)
      for (let coins = random.word(); coins !== 0; coins &= coins - 1) {
        const variable = first + 31 - Math.clz32(coins & -coins);
        if (variable >= scalars.length) break;
        const index = scalars[variable];
        if (isChoice[index] || child[index] === father[index]) child[index] = father[index];
        else {
          const own = domain.toUnit(index, child[index]);
          const other = domain.toUnit(index, father[index]);
          child[index] = domain.fromUnit(index, simulatedBinary(own, other, random));
        }
      }
  }

  private exchange(child: Point, father: Point, random: Random): void {
    const { scalars } = this;
    const { kind } = this.settings.crossover;
    const drawCut = (): number => 1 + random.below(scalars.length - 1);
    const cuts =
      kind === 'one-point'
        ? [drawCut()]
        : kind === 'two-point'
          ? [drawCut(), drawCut()]
          : undefined;
    scalars.forEach((index, position) => {
      const isFathers = cuts
        ? cuts.filter((cut) => cut <= position).length === 1
        : random.word() < 0;
      if (isFathers) child[index] = father[index];
    });
  }

  private mutate(point: Point, variable: number, random: Random): Point {
    const { domain, scalars } = this;
    if (variable >= scalars.length) {
      const { start, size, isTour } = domain.permutations[variable - scalars.length];
      mutateOrder(point.subarray(start, start + size), isTour, random);
      return point;
    }
    const index = scalars[variable];
    const { kind, min, max } = domain.coordinates[index];
    const value = point[index];
    if (kind === 'choice') {
      point[index] = (value + 1 + random.below(max)) % (max + 1);
      return point;
    }
    const step = polynomialStep(random);
    point[index] = domain.fromUnit(index, domain.toUnit(index, value) + step);
    // A whole number moves by one at least.
    if (kind === 'integer' && point[index] === value)
      point[index] = value === min || (step > 0 && value < max) ? value + 1 : value - 1;
    return point;
  }

  private unseen(point: Point, retry: () => Point): Point {
    const { archive, domain, proposed } = this;
    if (!archive) return point;
    const take = (own: Point): boolean => {
      const key = domain.keyOf(own);
      return !archive.get(key) && proposed.size < proposed.add(key).size;
    };
    for (let retries = 0; retries < MAX_RETRIES; retries++, point = retry())
      if (take(point)) return point;
    return archive.unseen(proposed.size + 1).find(take)!;
  }
}

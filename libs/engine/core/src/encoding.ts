import type { Archive } from './archive';
import type { Domain, Point } from './domain';
import type { Edits, Offspring } from './offspring';
import type { Objective } from './pareto/objectives';
import type { Random } from './random';

export const CROSSOVERS = ['one-point', 'two-point', 'uniform', 'sbx'] as const;

/** The rates at which genomes of varying length vary. */
export interface Operators {
  /** Chances for each child. It gets at most one of the three. */
  readonly onePoint: number;
  readonly twoPoint: number;
  readonly transfer: number;
  /** For each base: of a translocation, of a large deletion, and of a duplication. */
  readonly rearrangement: number;
  /** For each base: of a switch, of an insertion, and of a deletion. */
  readonly point: number;
}

/** An encoding reads the keys that suit it. */
export interface VariationSettings {
  readonly crossover: { readonly kind: (typeof CROSSOVERS)[number]; readonly rate: number };
  /** Vectors have the second, and other genomes the first. */
  readonly mutation: { readonly perBit?: number; readonly perVariable?: number };
  readonly operators?: Operators;
}

/** Chooses what makes a child, and writes it down as edits. It changes no genome. */
export interface Variation {
  /** Before each proposal, where no child may be a point that was seen: how many of so many children there can still be. */
  reserve?(children: number): number;
  createFounder(random: Random, edits: Edits): void;
  /** The parents are rows. Returns whether the father has a part in the child. */
  breed(random: Random, edits: Edits, mother: number, father: number): boolean;
}

/** Candidates, with the row of each member that can be a parent and the row for each child. */
export interface OffspringView {
  readonly offspring: Offspring;
  readonly rows: Int32Array;
  readonly childRows: Int32Array;
}

/** Gutowski's (2002) hidden strands, one beside each row of genomes. */
export interface Helix {
  /** After the visible strands, from the same edits. */
  applyEdits(view: OffspringView): void;
  /** The share of these rows' bits in which the two strands agree. */
  age(rows: Int32Array): number;
  copy(to: number, from: number): void;
  toBytes(row: number): Uint8Array;
  fromBytes(row: number, bytes: Uint8Array): void;
}

/** Numbered rows of genomes in one encoding, which alone knows what a genome and an edit are. */
export interface Genomes {
  readonly rows: number;
  /** Given an archive, an encoding that can keeps its children out of it. */
  variation(settings: VariationSettings, archive?: Archive): Variation;
  /** Only bit strings have a hidden strand. */
  createHelix?(): Helix;
  /** Writes each candidate's genome, from its parents and edits. Live runs and replay both come here. */
  applyEdits(view: OffspringView): void;
  copy(to: number, from: number): void;

  toBytes(row: number): Uint8Array;
  fromBytes(row: number, bytes: Uint8Array): void;
  /** 32 bits, in the encodings that users' evaluators are given. */
  checksum?(row: number): number;
  toText(row: number): string;
  /** Throws an `InputError` where the text is no genome of this encoding. */
  fromText(row: number, text: string): void;

  /** A shortcut to `sumDistances` for two rows. */
  distance?(one: number, other: number): number;
  /** For each of `rows`, the sum of its squared Euclidean distances to all of them. */
  sumDistances(rows: Int32Array, sums: Float64Array): void;
  /** A shortcut to `sumDistances`, where `sums` were right until `rows[place]` replaced row `former`. */
  shiftDistances?(rows: Int32Array, sums: Float64Array, place: number, former: number): void;
}

/** Genomes of one length, which stand for the points of a domain. Any search can write them. */
export interface PointGenomes extends Genomes {
  readonly domain: Domain;
  read(row: number): Point;
  /** Pushes the edits that make a point from the mother's row, or from `NOBODY` for a founder. */
  diff(edits: Edits, base: number, target: Point): void;
}

const hasPoints = (genomes: Genomes): genomes is PointGenomes => 'diff' in genomes;

export function domainOf(encoding: Encoding): Domain | undefined {
  const genomes = encoding(0);
  return hasPoints(genomes) ? genomes.domain : undefined;
}

/** For code that validation lets see only such genomes. */
export function asPoints(genomes: Genomes): PointGenomes {
  if (hasPoints(genomes)) return genomes;
  throw new TypeError('These genomes vary in length.');
}

/** The squared Euclidean distance between two rows. */
export function distanceOf(genomes: Genomes, one: number, other: number): number {
  if (genomes.distance) return genomes.distance(one, other);
  const sums = new Float64Array(2);
  genomes.sumDistances(Int32Array.of(one, other), sums);
  return sums[0];
}

/** Makes storage for so many genomes. */
export type Encoding<G extends Genomes = Genomes> = (rows: number) => G;

/** What an algorithm may know of a problem. */
export interface SearchSpace {
  readonly encoding: Encoding;
  /** The length of a genome; where that varies, a usual one. */
  readonly loci: number;
  /** Where a genome of bits stands for variables: the first locus of each. */
  readonly fields?: readonly number[];
  /** How many values each evaluation gives beside the fitness, to be kept at or below 0. */
  readonly constraints?: number;
  /** Where there are several, which an evaluation gives in place of a fitness. */
  readonly objectives?: readonly Objective[];
  /** Where the fitness is a sum of parts that a strategy can see: how many there are at most. */
  readonly cases?: number;
  /** For their hypervolume. Left out, a run works one out. */
  readonly reference?: readonly number[];
  /** Where the usual defaults do not suit this problem. */
  readonly defaults?: {
    readonly population?: number;
    readonly scheme?: 'generational';
    readonly elites?: number;
    readonly strategy?: string;
    readonly operators?: Operators;
  };
}

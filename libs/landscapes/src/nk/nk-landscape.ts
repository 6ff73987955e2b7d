import { type BitGenomes, lowestOne, Rows } from '@isoline/core';
import { AdditiveLandscape, type Tally } from '../additive';
import { Links, type Wiring } from './links';
import { type Contributions, Tables } from './tables';

export class NkLandscape extends AdditiveLandscape {
  readonly links: Links;
  readonly tables: Tables;
  private readonly store: () => Tables;
  private stored?: Tables;

  constructor(wiring: Wiring, seed: number, contributions: Contributions) {
    super(wiring.n * contributions.unit);
    this.links = new Links(wiring, seed);
    this.tables = new Tables(wiring.n, this.links.span, contributions, seed, false);
    this.store = () => new Tables(wiring.n, this.links.span, contributions, seed, true);
  }

  sum(genomes: BitGenomes, row: number): number {
    let sum = 0;
    for (let locus = 0; locus < genomes.loci; locus++) {
      sum += this.tables.contribution(locus, this.links.entry(genomes, row, locus));
    }
    return sum;
  }

  protected tally(genomes: BitGenomes): Tally {
    return nkTally(this.links, (this.stored ??= this.store()), genomes);
  }
}

/** Remembers every locus's entry in every row, so that a flip touches only the loci that read it. */
function nkTally(links: Links, tables: Tables, genomes: BitGenomes): Tally {
  const Entries = links.span <= 8 ? Uint8Array : links.span <= 16 ? Uint16Array : Int32Array;
  const memory = new Rows(genomes.rows, genomes.loci * Entries.BYTES_PER_ELEMENT);
  const entries = new Entries(memory.words.buffer);
  const entriesPerRow = entries.length / genomes.rows;
  const { readersAt, readers, readerKeys } = links;
  return {
    sum(row: number): number {
      let sum = 0;
      for (let locus = 0; locus < genomes.loci; locus++) {
        const entry = links.entry(genomes, row, locus);
        entries[row * entriesPerRow + locus] = entry;
        sum += tables.contribution(locus, entry);
      }
      return sum;
    },

    inherit(row: number, base: number): void {
      memory.copy(row, base);
    },

    follow(sums: Float64Array): void {
      const { list, length } = genomes.rewrites;
      for (let rewrite = 0; rewrite < length; rewrite += 4) {
        const row = list[rewrite];
        const start = Math.imul(row, entriesPerRow);
        let gain = 0;
        let rest = list[rewrite | 3];
        do {
          const flipped = (list[rewrite | 1] << 5) | lowestOne(rest);
          for (let at = readersAt[flipped], end = readersAt[flipped + 1]; at < end; at++) {
            const locus = readers[at];
            const before = entries[(start + locus) | 0];
            const after = before ^ readerKeys[at];
            entries[(start + locus) | 0] = after;
            gain += (tables.contribution(locus, after) - tables.contribution(locus, before)) | 0;
          }
        } while ((rest &= rest - 1));
        sums[row] += gain;
      }
    },
  };
}

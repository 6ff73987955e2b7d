import { type BitGenomes, lowestOne, Rows } from '@isoline/encodings';
import { AdditiveLandscape, type Tally } from '../additive';
import type { Cases } from '../cases';
import { Links, type Wiring } from './links';
import { type Contributions, Tables } from './tables';

export class NkLandscape extends AdditiveLandscape {
  readonly links: Links;
  readonly tables: Tables;
  private readonly store: () => Tables;
  private stored?: Tables;
  /** The genome that was summed last, at first all zeros, and the entry that it selects for each locus. */
  private readonly latest: Int32Array;
  readonly entries: Int32Array;

  constructor(wiring: Wiring, seed: number, contributions: Contributions) {
    super(wiring.n * contributions.unit);
    this.links = new Links(wiring, seed);
    this.tables = new Tables(wiring.n, this.links.span, contributions, seed, false);
    this.store = () => new Tables(wiring.n, this.links.span, contributions, seed, true);
    this.latest = new Int32Array((wiring.n + 31) >> 5);
    this.entries = new Int32Array(wiring.n);
  }

  /** The contributions of the loci. */
  get cases(): Cases {
    const { entries, tables } = this;
    const unit = this.divisor / entries.length;
    return {
      count: entries.length,
      score: (genomes, row, scores) => {
        this.sum(genomes, row);
        entries.forEach(
          (entry, locus) => (scores[locus] = tables.contribution(locus, entry) / unit),
        );
      },
    };
  }

  get effort(): number {
    return this.links.readers.length;
  }

  /** Entries are linear in the bits, so only those that differ from the genome before are visited. */
  sum({ words, width }: BitGenomes, row: number): number {
    const { latest, entries, tables } = this;
    const { readersAt, readers, readerKeys } = this.links;
    for (let word = 0; word < latest.length; word++) {
      const now = words[row * width + word];
      for (let rest = latest[word] ^ now; rest; rest &= rest - 1) {
        const flipped = (word << 5) | lowestOne(rest);
        for (let at = readersAt[flipped], end = readersAt[flipped + 1]; at < end; at++)
          entries[readers[at]] ^= readerKeys[at];
      }
      latest[word] = now;
    }
    let sum = 0;
    for (let locus = 0; locus < entries.length; locus++)
      sum += tables.contribution(locus, entries[locus]);
    return sum;
  }

  protected tally(genomes: BitGenomes): Tally {
    return nkTally(this, (this.stored ??= this.store()), genomes);
  }
}

/** Remembers every locus's entry in every row, so that a flip touches only the loci that read it. */
function nkTally(landscape: NkLandscape, tables: Tables, genomes: BitGenomes): Tally {
  const { links } = landscape;
  const Entries = links.span <= 8 ? Uint8Array : links.span <= 16 ? Uint16Array : Int32Array;
  const memory = new Rows(genomes.rows, genomes.loci * Entries.BYTES_PER_ELEMENT);
  const entries = new Entries(memory.words.buffer);
  const entriesPerRow = entries.length / genomes.rows;
  const { readersAt, readers, readerKeys } = links;
  return {
    sum(row: number): number {
      const sum = landscape.sum(genomes, row);
      entries.set(landscape.entries, row * entriesPerRow);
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
        let sum = sums[row];
        let rest = list[rewrite | 3];
        do {
          const flipped = (list[rewrite | 1] << 5) | lowestOne(rest);
          for (let at = readersAt[flipped], end = readersAt[flipped + 1]; at < end; at++) {
            const locus = readers[at];
            const before = entries[(start + locus) | 0];
            const after = before ^ readerKeys[at];
            entries[(start + locus) | 0] = after;
            sum += (tables.contribution(locus, after) - tables.contribution(locus, before)) | 0;
          }
        } while ((rest &= rest - 1));
        sums[row] = sum;
      }
    },
  };
}

import { setImmediate } from 'node:timers/promises';
import type { Genomes as Packed } from '@isoline/contracts';
import type { Encoding, Genomes, Landscape } from '@isoline/core';
import { pooledDoubles, unpackGenomes } from '@isoline/grpc';
import { createLandscape, type Instance, spaceOf } from '@isoline/landscapes';

/** The longest that one run's genomes should keep those of other runs, or a probe, waiting. */
const TURN_MS = 10;

interface Storage {
  readonly genomes: Genomes;
  readonly rows: Int32Array;
}

/** A landscape that scores packed genomes. The scores are their fitness, and then any objectives, genome after genome. */
export class LoadedLandscape {
  readonly kind: string;
  readonly objectiveCount: number;
  /** About what it takes. */
  readonly bytes: number;
  private readonly landscape: Landscape;
  private readonly encoding: Encoding;
  private storage: Storage | undefined;
  /** As last measured. */
  private genomeMs = TURN_MS;

  constructor(problem: Instance, data: Uint8Array) {
    const before = process.memoryUsage().arrayBuffers;
    const { encoding, objectives } = spaceOf(problem);
    this.kind = problem.kind;
    this.encoding = encoding;
    this.objectiveCount = objectives?.length ?? 0;
    this.landscape = createLandscape(problem, data);
    this.bytes =
      Math.max(0, process.memoryUsage().arrayBuffers - before) + data.length + (64 << 10);
  }

  /** Nothing if that would take more than a turn, to judge by the last genomes. */
  scoreAtOnce(packed: Packed): Float64Array | undefined {
    const { count } = packed;
    if (count * this.genomeMs > TURN_MS) return undefined;
    if (this.storage?.rows.length !== count) this.storage = this.storageFor(count, this.storage);
    const scores = this.unpack(packed, this.storage);
    this.score(this.storage, 0, count, scores);
    return scores;
  }

  async scoreInTurns(packed: Packed, signal: AbortSignal): Promise<Float64Array> {
    const storage = this.storageFor(packed.count);
    const scores = this.unpack(packed, storage);
    for (let from = 0; from < packed.count;) {
      if (from > 0) await setImmediate();
      signal.throwIfAborted();
      const to = Math.min(packed.count, from + Math.ceil(TURN_MS / this.genomeMs));
      this.score(storage, from, to, scores);
      from = to;
    }
    return scores;
  }

  private storageFor(count: number, former?: Storage): Storage {
    const genomes = former && former.genomes.rows >= count ? former.genomes : this.encoding(count);
    return { genomes, rows: new Int32Array(count).map((_, row) => row) };
  }

  /** Gives room for the scores. */
  private unpack(packed: Packed, { genomes, rows }: Storage): Float64Array {
    unpackGenomes(genomes, rows, packed);
    return pooledDoubles(packed.count * (1 + this.objectiveCount));
  }

  private score({ genomes, rows }: Storage, from: number, to: number, scores: Float64Array): void {
    const { landscape, objectiveCount } = this;
    const start = performance.now();
    for (let row = from; row < to; row++) {
      scores[row] = landscape.evaluate(genomes, row);
      landscape.measure?.(genomes, row, scores, rows.length + row * objectiveCount);
    }
    this.genomeMs = (performance.now() - start) / (to - from);
  }
}

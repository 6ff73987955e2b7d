import type { Population as WirePopulation, SelectionServiceDefinition } from '@isoline/contracts';
import {
  type Genomes,
  InputError,
  membersOf,
  NO_PARAMS,
  type ProblemView,
  type Strategy,
  type StrategyParams,
} from '@isoline/core';
import { bits } from '@isoline/encodings';
import { type Instance, problemViewOf, spaceOf } from '@isoline/landscapes';
import { LRUCache } from 'lru-cache';
import { packDoubles, unpackDoubles, unpackGenomes } from './packing';
import type { Implementation } from './server';

export type ServedStrategy = Pick<Strategy, 'name' | 'needsGenomes' | 'needsAges'> & {
  readonly version: string;
  weigh(...input: Parameters<Strategy['weigh']>): Float64Array | Promise<Float64Array>;
};

/** Room for populations of one shape. */
interface Storage {
  readonly genomes: Genomes;
  readonly rows: Int32Array;
  readonly problem: ProblemView;
}

/** The selection service, for whatever strategies `find` has. */
export function selectionHandler(
  find: (name: string) => ServedStrategy,
  onWeighed?: (strategy: string, populations: readonly WirePopulation[]) => void,
): Implementation<SelectionServiceDefinition> {
  /** By shape. One that is in use is not among them. */
  const idle = new LRUCache<string, Storage>({ max: 16 });

  async function weighOne(strategy: ServedStrategy, sent: WirePopulation): Promise<Uint8Array> {
    const size = sizeOf(strategy, sent);
    const shape = `${size} ${sent.problem || sent.genomes?.loci}`;
    const storage = idle.get(shape) ?? storageFor(sent, size);
    const { genomes, rows, problem } = storage;
    if (sent.genomes) unpackGenomes(genomes, rows, sent.genomes);
    const members = membersOf(genomes, rows, unpackDoubles(sent.merits), {
      bornAt: columnOf(sent.bornAt),
      stepStart: sent.evaluations,
      objectives: columnOf(sent.objectives),
      violations: columnOf(sent.violations),
    });
    const weights = strategy.weigh(
      members,
      sent.params ? (JSON.parse(sent.params) as StrategyParams) : NO_PARAMS,
      sent.cases.length ? { ...problem, casesOf: () => unpackDoubles(sent.cases) } : problem,
    );
    if (weights instanceof Promise) idle.delete(shape);
    const values = packDoubles(weights instanceof Promise ? await weights : weights);
    idle.set(shape, storage);
    return values;
  }

  return {
    describe({ strategy }) {
      const { name, version, needsGenomes = false } = find(strategy);
      return Promise.resolve({ name, version, needsGenomes });
    },
    async weigh(request) {
      const strategy = find(request.strategy);
      const weights = [];
      for (const sent of request.populations)
        weights.push({ values: await weighOne(strategy, sent) });
      onWeighed?.(strategy.name, request.populations);
      return { weights, version: strategy.version };
    },
  };
}

const columnOf = (bytes: Uint8Array): Float64Array | undefined =>
  bytes.length > 0 ? unpackDoubles(bytes) : undefined;

/** Throws `InputError` where the population lacks what the strategy reads. */
function sizeOf(
  { name, needsGenomes, needsAges }: ServedStrategy,
  { merits, genomes, bornAt, cases, objectives }: WirePopulation,
): number {
  const size = merits.length / 8;
  if (needsGenomes && !genomes) throw new InputError(`${name} needs the genomes.`);
  if (!Number.isInteger(size) || size === 0)
    throw new InputError("A population's merits must be one or more doubles.");
  if (genomes && genomes.data.length * 8 < genomes.loci * size)
    throw new InputError('A population lacks some of its genomes.');
  if ((needsAges || bornAt.length > 0) && bornAt.length !== merits.length)
    throw new InputError("A population's born_at must be as long as its merits.");
  if (cases.length % merits.length !== 0 || objectives.length % merits.length !== 0)
    throw new InputError("A population's members must all have as many cases and objectives.");
  return size;
}

function storageFor({ problem, genomes }: WirePopulation, size: number): Storage {
  const rows = new Int32Array(size).map((_, row) => row);
  if (!problem) return { genomes: bits(genomes?.loci || 1)(size), rows, problem: {} };
  const instance = JSON.parse(problem) as Instance;
  return { genomes: spaceOf(instance).encoding(size), rows, problem: problemViewOf(instance) };
}

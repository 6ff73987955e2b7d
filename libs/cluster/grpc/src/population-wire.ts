import type { Population as WirePopulation } from '@isoline/contracts';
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
import { unpackDoubles, unpackGenomes } from './packing';

export type Needs = Pick<Strategy, 'name' | 'needsGenomes' | 'needsAges'>;

/** Room for a population, and for one genome more. */
interface Storage {
  readonly genomes: Genomes;
  readonly rows: Int32Array;
  readonly problem: ProblemView;
}

export function storageFor(needs: Needs, sent: WirePopulation): Storage {
  const size = sizeOf(needs, sent);
  const rows = new Int32Array(size).map((_, row) => row);
  if (!sent.problem) return { genomes: bits(sent.genomes?.loci || 1)(size + 1), rows, problem: {} };
  const instance = JSON.parse(sent.problem) as Instance;
  return { genomes: spaceOf(instance).encoding(size + 1), rows, problem: problemViewOf(instance) };
}

/** Populations of one shape take turns in one storage. */
export class Storages {
  private readonly byShape = new LRUCache<string, Storage>({ max: 16 });
  private readonly held = new Set<Storage>();

  for(needs: Needs, sent: WirePopulation): Storage {
    const shape = `${sizeOf(needs, sent)} ${sent.problem || sent.genomes?.loci}`;
    let storage = this.byShape.get(shape);
    if (!storage || this.held.has(storage))
      this.byShape.set(shape, (storage = storageFor(needs, sent)));
    return storage;
  }

  /** Keeps others out of a storage until some work on it is done. */
  hold<Result>(storage: Storage, work: Promise<Result>): Promise<Result> {
    this.held.add(storage);
    return work.finally(() => this.held.delete(storage));
  }
}

/** What a strategy is called with. */
export function inputOf(
  sent: WirePopulation,
  { genomes, rows, problem }: Storage,
  latest?: Parameters<typeof membersOf>[4],
): Parameters<Strategy['weigh']> {
  if (sent.genomes) unpackGenomes(genomes, rows, sent.genomes);
  const columns = {
    bornAt: columnOf(sent.bornAt),
    stepStart: sent.evaluations,
    objectives: columnOf(sent.objectives),
    violations: columnOf(sent.violations),
  };
  return [
    membersOf(genomes, rows, unpackDoubles(sent.merits), columns, latest),
    sent.params ? (JSON.parse(sent.params) as StrategyParams) : NO_PARAMS,
    sent.cases.length ? { ...problem, casesOf: () => unpackDoubles(sent.cases) } : problem,
  ];
}

const columnOf = (bytes: Uint8Array): Float64Array | undefined =>
  bytes.length > 0 ? unpackDoubles(bytes) : undefined;

/** Throws `InputError` where the population lacks what the strategy reads. */
function sizeOf(
  { name, needsGenomes, needsAges }: Needs,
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

import {
  type Conflict,
  type Domain,
  domainOf,
  InputError,
  MAX_BATCH,
  type SearchSpace,
} from '@isoline/core';
import type * as z from 'zod/mini';
import type { Algorithm } from './algorithm';
import type { Optimizer } from './optimizer';
import { OptimizerSearch, type Progress } from './optimizer-search';
import type { Settings } from './settings';

/** Of a batch's points together. A step cannot be interrupted, and so many take under a second to draw. */
const MAX_BATCH_COORDINATES = 10_000_000;

/** What an algorithm that asks for points says of itself. The rest of its descriptor is the same for all of them. */
interface OptimizerDescriptor<State, Own, Schema extends z.ZodMiniObject> extends Pick<
  Algorithm<Own, Schema>,
  'name' | 'version' | 'schema' | 'allowsObjectives' | 'stepIsPopulation' | 'asyncOptimizer'
> {
  /** Its own settings, with every default filled in. */
  resolve(given: z.infer<Schema>, domain: Domain): Own;
  /** The members of a run that starts with it. Unless it names rivals, they are just its latest points. */
  sizeOf(domain: Domain, population: number | undefined): number;
  /** Why it cannot search this domain with so many members. */
  validate(domain: Domain, settings: Settings & Own, size: number): Iterable<Conflict>;
  readonly optimizer: Optimizer<State, Own>;
}

export function defineOptimizer<State, Own, Schema extends z.ZodMiniObject>(
  own: OptimizerDescriptor<State, Own, Schema>,
): Algorithm<Own, Schema> {
  const { name, version, schema, optimizer, asyncOptimizer } = own;
  const domainIn = ({ encoding }: SearchSpace): Domain =>
    domainOf(encoding) ?? refuseVaryingLength(name);
  return {
    name,
    version,
    schema,
    usesStrategy: false,
    hasMemory: true,
    asksForPoints: true,
    allowsObjectives: own.allowsObjectives,
    stepIsPopulation: own.stepIsPopulation,
    asyncOptimizer,
    resolve: (given, space) => own.resolve(given, domainIn(space)),
    sizeOf: (space, population) => own.sizeOf(domainIn(space), population),
    *validate(space, settings, size) {
      const maxBatch = Math.min(MAX_BATCH, Math.ceil(MAX_BATCH_COORDINATES / space.loci));
      if (settings.batch > maxBatch)
        yield {
          path: ['batch'],
          complaint: `must be at most ${maxBatch} for ${name} on this problem, and is ${settings.batch}.`,
        };
      yield* own.validate(domainIn(space), settings, size);
    },
    create: (population, settings, { checkpoint }) =>
      new OptimizerSearch(
        optimizer,
        population,
        settings,
        checkpoint as Progress<State, Own> | undefined,
      ),
  };
}

function refuseVaryingLength(name: string): never {
  throw new InputError(
    `algorithm is ${name}, which needs genomes of one length, and this problem's vary.`,
  );
}

import { algorithmOf, DEFAULTS_VERSION } from '@isoline/algorithms';
import { asPoints, domainOf, InputError, MAX_BATCH } from '@isoline/core';
import { isBits, isVectors } from '@isoline/encodings';
import { type Instance, isBuiltIn, conflictOf, spaceOf, textOf } from '@isoline/landscapes';
import { readsHelix } from './encoding';
import { refuse } from './issues';
import type { Spec } from './schema';

/** Of population × n. A population takes up to about 8 bytes for each bit, and a native variable counts as 8 bits. */
const MAX_BITS = 250_000_000;
/** Of the loci that the children of an optimizer's step have in all. */
const MAX_STEP_LOCI = 4_000_000;

/** What no swap, fork or resume can change. */
export interface Setup {
  readonly problem: Instance;
  readonly population: number;
  readonly helix: boolean;
  readonly history: 'full' | 'summary';
  readonly placement: 'services' | 'inline';
  /** Of the defaults that the run started under. */
  readonly defaultsVersion: number;
  /** The most children in a step, where that does not follow from the population. */
  readonly capacity?: number;
  /** It keeps an archive, so that no point is evaluated twice. */
  readonly distinct?: boolean;
  /** How many there are, if more than one. */
  readonly islands?: number;
  /** The genomes that are born first, as text. */
  readonly start?: readonly string[];
}

/** Throws `SpecError` where the keys of a problem do not fit each other. */
export function checkProblem({ problem }: Spec): void {
  const conflict = conflictOf(problem);
  if (conflict) refuse(['problem', ...conflict.path], conflict.complaint);
}

export function setupOf(spec: Spec, problem: Instance): Setup {
  const space = spaceOf(problem);
  const { encoding, loci } = space;
  const { history = 'full', placement = 'services', helix = readsHelix(spec) } = spec;
  const algorithm = algorithmOf(spec);
  const start = startOf(spec, problem);
  const usual = algorithm.sizeOf(space, spec.population);
  const population =
    usual > 1 && spec.population === undefined ? Math.max(usual, start.length) : usual;

  if (algorithm.usesStrategy && population < 2)
    refuse(['population'], 'must be at least 2 for the GA, and is 1.');
  if (population > 1 && start.length > population)
    refuse(['start'], `has ${start.length} points, and the population has room for ${population}.`);
  if (helix && !isBits(encoding))
    refuse(
      spec.stop?.helix && !spec.helix ? ['stop', 'helix'] : ['helix'],
      `needs bit strings, which this ${problem.kind} does not have.`,
    );
  const maxLoci = isVectors(encoding) ? MAX_BITS / 8 : MAX_BITS;
  if (population * loci > maxLoci)
    refuse(
      ['population'],
      `is too large for this problem: population × n is ${population * loci}, and the limit is ${maxLoci}.`,
    );

  const searchesPoints = algorithm.asksForPoints === true || isVectors(encoding);
  const batchRoom = Math.min(MAX_BATCH, Math.floor(MAX_STEP_LOCI / loci));
  return {
    problem,
    population,
    helix,
    history,
    placement,
    defaultsVersion: DEFAULTS_VERSION,
    ...(searchesPoints && { capacity: Math.max(population, start.length, batchRoom) }),
    ...((searchesPoints || (algorithm.hasMemory && spec.evaluation?.async)) &&
      !isBuiltIn(problem) && { distinct: true }),
    ...(spec.islands && spec.islands.count > 1 && { islands: spec.islands.count }),
    ...(start.length > 0 && { start }),
  };
}

/** A point that is given twice is evaluated once. */
function startOf({ start = [] }: Spec, problem: Instance): string[] {
  const { encoding } = spaceOf(problem);
  if (start.length === 0) return [];
  if (!domainOf(encoding))
    refuse(['start'], `needs genomes of one length, and those of ${problem.kind} vary.`);
  const texts = start.map((given, index) => {
    try {
      return textOf(problem, given);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refuse(['start', index], `is outside the space: ${error.message}`);
    }
  });
  const genomes = asPoints(encoding(1));
  const keyOf = (text: string): number => {
    genomes.fromText(0, text);
    return genomes.domain.keyOf(genomes.read(0));
  };
  return [...new Map(texts.map((text) => [keyOf(text), text])).values()];
}

// Between bit strings, the distance is the count of bits that differ. Between other genomes it is Euclidean,
// with each variable scaled from 0 to 1.
import { asPoints, type Conflict, distanceOf, type Members, type SearchSpace } from '@isoline/core';
import { BitGenomes, isBits } from '@isoline/encodings';

/** So many take 32 MB for their distances. */
const MAX_MEMBERS = 2000;
/** Of members² × loci, where 32 bits count as one. A step cannot be interrupted, and so many take seconds. */
const MAX_COMPARISONS = 400_000_000;

interface Matrix {
  readonly distances: Float64Array;
  /** Of the members that the distances are between. */
  readonly bornAt: Float64Array;
}

const matrices = new WeakMap<Members, Matrix>();

/** Row after row, the distance between each two members. Only those of newcomers are worked out again. */
export function pairDistances(members: Members): Float64Array {
  const { size, genomes, rows } = members;
  if (!matrices.has(members))
    matrices.set(members, {
      distances: new Float64Array(size * size),
      bornAt: new Float64Array(size).fill(NaN),
    });
  const { distances, bornAt } = matrices.get(members)!;
  const isHamming = genomes instanceof BitGenomes;
  for (let one = 0; one < size; one++) {
    if (bornAt[one] === members.bornAt[one]) continue;
    for (let other = 0; other < size; other++) {
      // A later newcomer has its turn to come.
      if (other === one || bornAt[other] !== members.bornAt[other]) continue;
      const squared = distanceOf(genomes, rows[Math.min(one, other)], rows[Math.max(one, other)]);
      const distance = isHamming ? squared : Math.sqrt(squared);
      distances[one * size + other] = distances[other * size + one] = distance;
    }
    bornAt[one] = members.bornAt[one];
  }
  return distances;
}

/** No two genomes of one length are farther apart. */
export function diameterOf({ genomes }: Members): number {
  return genomes instanceof BitGenomes ? genomes.loci : Math.sqrt(asPoints(genomes).domain.size);
}

export function* limitsOfPairs(
  name: string,
  { encoding, loci }: SearchSpace,
  size: number,
): Generator<Conflict, void, void> {
  const words = isBits(encoding) ? Math.ceil(loci / 32) : loci;
  const limit = Math.min(MAX_MEMBERS, Math.floor(Math.sqrt(MAX_COMPARISONS / words)));
  if (size > limit)
    yield {
      path: ['selection', 'strategy'],
      complaint: `is ${name}, which compares every two members. On this problem its limit is ${limit} members, and the population has ${size}.`,
    };
}

import { about } from '@isoline/core';
import { bits } from '@isoline/encodings';
import * as z from 'zod/mini';
import type { Cases } from '../cases';
import { defineFamily, type Feasibility } from '../family';
import { fileKeys } from '../keys';
import { LocalLandscape } from '../local';
import { bitAt } from '../stretches';
import { Clauses } from './clauses';
import { type Formula, readDimacs } from './dimacs';

class UnsatisfiedWeight extends LocalLandscape {
  constructor(private readonly clauses: Clauses) {
    super({
      effort: clauses.literals.length + clauses.weights.length,
      flipEffort: 2 * clauses.meanReach(),
    });
  }

  /** A clause that is not satisfied scores its weight, negated. */
  get cases(): Cases {
    const { weights } = this.clauses;
    return {
      count: weights.length,
      score: ({ words, width }, row, scores) =>
        weights.forEach((weight, clause) => {
          scores[clause] = this.truthsIn(words, row * width, clause) === 0 ? -weight : 0;
        }),
    };
  }

  total(words: Int32Array, start: number): number {
    const { weights } = this.clauses;
    let sum = 0;
    for (let clause = 0; clause < weights.length; clause++) {
      sum += weights[clause] * +(this.truthsIn(words, start, clause) === 0);
    }
    return sum;
  }

  /** A flip breaks the clauses that only the locus satisfies, and mends those of its opposite that nothing does. */
  gain(words: Int32Array, start: number, locus: number): number {
    const falseLiteral = 2 * locus + bitAt(words, start, locus);
    return (
      this.weightWith(words, start, falseLiteral ^ 1, 1) -
      this.weightWith(words, start, falseLiteral, 0)
    );
  }

  /** The weight of the literal's clauses that have just so many true literals. */
  private weightWith(words: Int32Array, start: number, literal: number, truths: number): number {
    const { weights, holders, holdersAt } = this.clauses;
    let sum = 0;
    for (let at = holdersAt[literal], end = holdersAt[literal + 1]; at < end; at++) {
      sum += weights[holders[at]] * +(this.truthsIn(words, start, holders[at]) === truths);
    }
    return sum;
  }

  /** Counts them all, since leaving at the first would be mispredicted in most clauses. */
  private truthsIn(words: Int32Array, start: number, clause: number): number {
    const { literals, literalsAt } = this.clauses;
    let truths = 0;
    for (let at = literalsAt[clause], end = literalsAt[clause + 1]; at < end; at++) {
      truths += bitAt(words, start, literals[at] >> 1) ^ (literals[at] & 1);
    }
    return truths;
  }
}

/** Nothing for a formula without hard clauses, not even a key, since this is stored as JSON. */
type HardClauses = Pick<Formula, 'hardWeight'>;

const hardClausesIn = ({ hardWeight }: Formula): HardClauses => (hardWeight ? { hardWeight } : {});

/** The keys that version 0.1.0 did not record with a `maxsat` problem, from the data that it stored. */
export const hardClausesOf = ({ file }: { file: string }, data: Uint8Array): HardClauses =>
  hardClausesIn(readDimacs(file, data));

/** All soft clauses weigh less than a hard one, so their cost is the remainder. Neither step rounds. */
function feasibilityOf(fitness: number, hardWeight: number): Feasibility {
  const softCost = fitness % hardWeight;
  const violation = (fitness - softCost) / hardWeight;
  return { feasible: violation === 0, violation, softCost };
}

export const maxsat = defineFamily({
  schema: about(
    'MAX-SAT. Minimised: the weight of the clauses that are not satisfied.',
    z.strictObject({ kind: z.literal('maxsat'), ...fileKeys('A formula in DIMACS CNF or WCNF.') }),
  ),
  inspectData({ file }, data) {
    const formula = readDimacs(file, data);
    return { n: formula.variables, clauses: formula.weights.length, ...hardClausesIn(formula) };
  },
  // Nothing beats 0, so a genome that reaches it is proven optimal. Not every formula has one.
  space: ({ n, clauses, hardWeight }) => ({
    encoding: bits(n),
    loci: n,
    direction: 'minimize',
    optimum: 0,
    cases: clauses,
    feasibilityOf: hardWeight ? (fitness) => feasibilityOf(fitness, hardWeight) : undefined,
  }),
  create: ({ file }, _seed, data) => new UnsatisfiedWeight(new Clauses(readDimacs(file, data))),
});
